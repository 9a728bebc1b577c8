// The steps that the script itself asks for: its calls, and the encryption of each packing of an input.
import { type Diagnostic, Problem } from '../../../formats/common/diagnostic.ts';
import type { Files, Scalar } from '../../../formats/common/values.ts';
import type { StoredValue } from '../../../formats/seal/model.ts';
import { readValue } from '../../../formats/seal/read.ts';
import { zeroLike } from '../../clear/slots.ts';
import { withFrames } from '../../frames.ts';
import { AlreadyReported, attached } from '../../front/problems.ts';
import { type CallNode, inputData, itemAt, type Node, valuesOf } from '../../graph/nodes.ts';
import { magnitude } from '../../interval.ts';
import type { Term, TermOf } from '../../layout/terms/term.ts';
import { Plan } from '../../plan.ts';
import type { Data, Step } from '../../program.ts';
import { Builder, type Draft } from '../../steps/builder.ts';
import { type Call, ENCRYPTIONS } from '../../steps/call.ts';
import { magnitudeOf } from '../../steps/noise/magnitude.ts';
import { bitsWhere, type SlotBits } from '../../steps/noise/spread.ts';

/** One ciphertext of an input. `elements` is null where the data is encoded as it stands. */
export interface Encryption {
  encode: Step;
  encrypt: Step;
  elements: Int32Array | null;
}

const PACKED = 'the client puts these values in the slots where the formulas need them';

const packedData = new WeakMap<Term, Data>();

function dataOfPacking(term: TermOf<'packed'>): Data {
  const known = packedData.get(term);
  if (known) return known;
  const all = valuesOf(inputData(term.node) ?? { kind: 'list', values: [] });
  const zero = zeroLike(all[0]);
  const values: Scalar[] = [];
  for (const element of term.elements) values.push(all[element] ?? zero);
  const data: Data = { kind: 'list', values };
  packedData.set(term, data);
  return data;
}

const filledSlots = new WeakMap<Int32Array, SlotBits>();

function filledBy(elements: Int32Array): SlotBits {
  const bits = filledSlots.get(elements) ?? bitsWhere(elements.length, (slot) => elements[slot] !== -1);
  filledSlots.set(elements, bits);
  return bits;
}

export class CallWriter {
  /** The user's call behind a step. */
  readonly calls = new Map<Step, CallNode>();
  readonly inputs = new Map<CallNode, Encryption[]>();
  readonly refusals: Diagnostic[] = [];
  private readonly builder: Builder;
  private readonly files: Files;
  private readonly trial: boolean;
  private readonly hasSecretKey: boolean;
  private readonly encrypted: Set<Node>;
  private readonly refusedInputs = new Set<Node>();

  /** In a `trial`, slips of bookkeeping pass, as no parameters would mend them. */
  constructor(
    builder: Builder,
    nodes: readonly Node[],
    { files, settings }: Pick<Plan, 'files' | 'settings'>,
    trial: boolean,
  ) {
    this.hasSecretKey = !settings.files.public || Boolean(settings.files.secret);
    this.builder = builder;
    this.files = files;
    this.trial = trial;
    this.encrypted = new Set(
      nodes.flatMap((node) => (node.type === 'call' && ENCRYPTIONS.has(node.op) ? node.operands : [])),
    );
  }

  /** `range` bounds its slots. */
  call(node: CallNode, operands: Step[], range: number): Step {
    const { builder } = this;
    const {
      op,
      argument,
      data,
      file,
      options: { scale, level },
    } = node;
    const draft = builder.draft({
      op,
      argument,
      data,
      file,
      operands,
      scale,
      level,
      stored: this.stored(node),
      filled:
        data?.kind === 'list'
          ? (1n << BigInt(Math.min(data.values.length, builder.chain.slots))) - 1n
          : undefined,
    });
    Object.assign(
      draft.result,
      { length: node.length },
      builder.chain.batching && { encoding: node.encoding },
    );
    const step = this.add(
      draft,
      node,
      null,
      ENCRYPTIONS.has(op) ? range : Math.min(range, magnitudeOf(draft.call)),
    );
    this.calls.set(step, node);
    // A formula may use the user's own plaintext, unless that holds an input, which generated code can replace.
    if (op === 'encode' && !this.encrypted.has(node)) builder.share(draft, step);
    if (inputData(node)) this.note(node, { encode: itemAt(operands, 0), encrypt: step, elements: null });
    return step;
  }

  packing(term: TermOf<'packed'>): Step {
    const { node, elements } = term;
    const [plain] = node.operands;
    if (this.refusedInputs.has(node) || plain?.type !== 'call') throw new AlreadyReported();
    const add = (call: Call, { options: { scale, level } }: CallNode): Step =>
      this.add(this.builder.draft({ ...call, scale, level }), node, PACKED, magnitude(term.range));
    const encode = add(
      { op: 'encode', operands: [], data: dataOfPacking(term), filled: filledBy(elements) },
      plain,
    );
    // The secret key encrypts in half the time, and with less noise.
    const encrypt = add({ op: this.hasSecretKey ? 'encrypt_symmetric' : node.op, operands: [encode] }, node);
    this.note(node, { encode, encrypt, elements });
    if (encrypt.status === 'ready') return encrypt;
    this.refusedInputs.add(node);
    throw new AlreadyReported();
  }

  private note(input: CallNode, encryption: Encryption): void {
    if (!this.inputs.has(input)) this.inputs.set(input, []);
    this.inputs.get(input)?.push(encryption);
  }

  private add(draft: Draft, { span, label, within }: CallNode, reason: string | null, size: number): Step {
    const { builder } = this;
    const skipped = draft.call.operands.some((operand) => operand.status !== 'ready');
    const refusal = skipped
      ? undefined
      : draft.refusals.find(({ cure }) => cure === 'parameters' || !this.trial);
    const step = builder.at({ span, label, group: null }, () =>
      builder.add(draft, skipped ? 'skipped' : refusal ? 'refused' : 'ready', reason, size),
    );
    if (!refusal) return step;
    const { code, message, seal } = refusal;
    this.refusals.push({
      code,
      severity: 'error',
      span,
      step: step.id,
      message: withFrames(message, within),
      seal,
      fixes: [],
    });
    return step;
  }

  private stored({ file, span }: CallNode): StoredValue | undefined {
    try {
      return file === undefined
        ? undefined
        : readValue(file, attached(this.files, file, span), this.builder.chain);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      error.details.span = span;
      if (!this.trial) throw error;
      return undefined;
    }
  }
}
