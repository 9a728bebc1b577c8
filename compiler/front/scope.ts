import type { Diagnostic, Fix, Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Files, Scalar } from '../../formats/common/values.ts';
import { listed, shown } from '../../formats/common/words.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { elementCount, type Shape } from '../graph/model.ts';
import {
  type CallNode,
  type CheckedLayer,
  type DataNode,
  type FormulaNode,
  type Node,
  type Numbers,
  valuesOf,
  viewFrom,
} from '../graph/nodes.ts';
import { rangesOfValues } from '../graph/ranges.ts';
import { shownShape } from '../graph/shapes.ts';
import { point, ZERO } from '../interval.ts';
import type { Frame } from '../program.ts';
import type { Expression, FunctionDefinition } from '../syntax/tree.ts';
import { Lines } from './lines.ts';
import { attached, problem } from './problems.ts';
import { Sampler } from './samples.ts';

export interface Closure {
  type: 'function';
  definition: FunctionDefinition;
  names: Names;
}

/** What an expression can stand for. `items` is a list that is not, or not yet, one array. */
export type Value = Node | Closure | { type: 'text'; text: string } | { type: 'items'; items: Argument[] };

/** The names of the script, or of one call of a function. Functions are apart, so `sum = sum(x)` hides none. */
export interface Names {
  /** With the lines that give it. The value is null where that line is broken. */
  values: Map<string, { lines: number[]; value: Value | null }>;
  functions: Map<string, Closure | null>;
  outer: Names | null;
}

export function namesWithin(outer: Names | null): Names {
  return { values: new Map(), functions: new Map(), outer };
}

/** The place in the script that a node is made for. */
export interface Site {
  scope: Scope;
  span: Span;
}

/** An argument: what it stands for, and where it was written. */
export interface Argument extends Site {
  value: Value;
  expression: Expression;
}

type Inherited = 'wraps' | 'view' | 'skipped';
type Common = 'id' | 'identity' | 'value' | 'label' | 'within' | 'sampled' | Inherited;
type Draft<Kind extends Node> = Omit<Kind, Common> & Partial<Pick<Kind, Inherited>>;
export type DataTraits = Partial<Pick<Node, Inherited | 'shape'>>;

export interface Surroundings {
  scheme: Scheme;
  /** Known where the script sets it. */
  degree?: number;
  files: Files;
  /** Ends the loop at this line early, to find how many of its rounds fit. */
  cutLoop?: { line: number; rounds: number };
  /** The models, by where their calls start, whose results go on into secret arithmetic. */
  secretClosings?: ReadonlySet<number>;
}

/** The state of the front as it goes down a script. */
export class Scope {
  readonly text: string;
  readonly scheme: Scheme;
  readonly surroundings: Surroundings;
  readonly nodes: Node[] = [];
  readonly layers: CheckedLayer[] = [];
  readonly lines = new Lines();
  readonly sampler = new Sampler();
  readonly diagnostics: Diagnostic[] = [];
  /** Where each name is first bound, to tell a name that comes too late from one that is mistyped. */
  readonly firstLines = new Map<string, number>();
  /** The functions whose calls have not ended. */
  readonly running = new Set<FunctionDefinition>();
  names = namesWithin(null);
  within: Frame[] = [];
  /** While a library function runs: its call, which stands for every place in its text. */
  libraryCall: Span | null = null;
  private readonly identities = new Map<string, number>();
  private dataValues = 0;
  private computedValues = 0;
  private unrolled = 0;
  private made = 0;

  constructor(text: string, surroundings: Surroundings) {
    this.text = text;
    this.scheme = surroundings.scheme;
    this.surroundings = surroundings;
  }

  /** Short pieces of the user's text name a value well. Data stays out, as labels travel with generated code. */
  labelOf(span: Span, fallback = 'this value'): string {
    const source = this.text.slice(span.start, Math.min(span.end, span.start + 41));
    return source.length > 40 || /["'\n\r#]|(?<![\w)\]])\[|encrypt|encode/i.test(source) ? fallback : source;
  }

  /** Runs a call, a round or a model's node. A problem inside is told which. */
  inside<Result>(frame: Frame, span: Span, work: () => Result): Result {
    if ((this.unrolled += 1) > LIMITS.unrolled)
      throw problem(
        'limit',
        span,
        `Loops and functions are unrolled, and these come to over ${LIMITS.unrolled} rounds and calls.`,
      );
    const outer = this.within;
    if (!this.libraryCall) this.within = [...outer, frame];
    const result = work();
    // After a throw the frames stay, for whoever reports it.
    this.within = outer;
    return result;
  }

  private common(
    draft: Pick<Node, 'span' | 'operands'>,
    key: string | null,
    fallback?: string,
  ): Pick<Node, Common> {
    const id = (this.made += 1);
    const identity = key === null ? id : (this.identities.get(key) ?? id);
    if (key !== null) this.identities.set(key, identity);
    const frame = this.within.at(-1);
    const label = frame?.kind === 'layer' ? frame.name : this.labelOf(draft.span, fallback);
    const wraps = draft.operands.some((operand) => operand.wraps);
    return {
      id,
      identity,
      value: -1,
      label,
      within: this.within,
      wraps,
      view: null,
      skipped: null,
      sampled: null,
    };
  }

  private add<Kind extends Node>(node: Kind): Kind {
    node.view ??= viewFrom(node.operands, node.length, false);
    this.nodes.push(node);
    this.lines.note(node);
    return node;
  }

  call(draft: Draft<CallNode>): CallNode {
    this.reserve(draft.shape, draft.span);
    const skipped = draft.operands.find((operand) => operand.skipped)?.skipped ?? null;
    return this.add({ ...this.common(draft, null, `${draft.op}(…)`), skipped, ...draft });
  }

  formula(draft: Draft<FormulaNode>): FormulaNode {
    const operands = draft.operands.map((operand) => operand.identity).join();
    const key = Object.keys(draft.formula).length === 1 ? `${draft.formula.op} ${operands}` : null;
    return this.add({ ...this.common(draft, key), ...draft });
  }

  /** Data is kept as it was written, whole numbers exact, until it meets a plaintext or ciphertext. */
  data(data: Numbers, span: Span, traits: DataTraits = {}): DataNode {
    const values = valuesOf(data);
    this.admit(values, span);
    const single = data.kind === 'number';
    const { shape = single ? [] : [values.length] } = traits;
    const node: DataNode = {
      ...this.common({ span, operands: [] }, single ? `number ${data.value}` : null, 'the data'),
      ...traits,
      type: 'data',
      data,
      span,
      operands: [],
      shape,
      length: values.length,
      ranges: rangesOfValues(values, shape),
      pad: single ? point(data.value) : ZERO,
      encoding: single ? 'constant' : 'slots',
    };
    this.lines.note(node);
    return node;
  }

  /** To be called before the memory is spent. */
  refuseTooLarge(shape: Shape, span: Span): void {
    if (elementCount(shape) > LIMITS.arrayLength)
      throw problem(
        'limit',
        span,
        `An array of shape ${shownShape(shape)} has ${shown(elementCount(shape))} values, and the limit is ${LIMITS.arrayLength}.`,
      );
  }

  /** Counts a result, which is also computed on cleartext. */
  reserve(shape: Shape, span: Span): void {
    this.refuseTooLarge(shape, span);
    this.computedValues += elementCount(shape);
    if (this.computedValues > LIMITS.computedValues)
      throw problem('limit', span, `The script computes over ${LIMITS.computedValues} values in all.`);
  }

  /** Refuses what must never reach SEAL, and more data than a script may hold. */
  private admit(values: readonly Scalar[], span: Span): void {
    if (values.length === 0)
      throw problem('bad-data', span, 'This list is empty. It needs at least one value.');
    if (values.length > 1) this.dataValues += values.length;
    if (this.dataValues > LIMITS.dataValues)
      throw problem('limit', span, `The script's data comes to over ${LIMITS.dataValues} numbers.`);
    const index = values.findIndex((value) => typeof value === 'number' && !Number.isFinite(value));
    if (index < 0) return;
    const what = Number.isNaN(values[index]) ? 'is not a number' : 'is infinite, or too large to hold';
    const which = values.length === 1 ? this.labelOf(span, 'This value') : `Value ${index} of this list`;
    throw problem('value-out-of-range', span, `${which} ${what}, and SEAL cannot encode that.`);
  }

  /** Numbers as the scheme holds them: bigints or floats. */
  inScheme(values: Scalar[], span: Span): Scalar[] {
    if (this.scheme === 'ckks') {
      const floats = values.every((value) => typeof value === 'number') ? values : values.map(Number);
      if (floats.every(Number.isFinite)) return floats;
      throw problem(
        'value-out-of-range',
        span,
        'This number is too large for CKKS, which works on floating-point numbers.',
      );
    }
    // Past 2^53 a float only seems whole: it has lost its last digits.
    const fraction = values.find((value) => typeof value === 'number' && !Number.isSafeInteger(value));
    if (fraction === undefined) return values.map(BigInt);
    const message = `${this.scheme.toUpperCase()} holds integers only, and ${shown(fraction)} is not one${Number.isInteger(fraction) ? ' to its last digit' : ''}. Use CKKS, or count in smaller units such as cents.`;
    throw problem('wrong-scheme', span, message);
  }

  requireScheme(what: string, schemes: readonly Scheme[], span: Span, advice = '', fixes: Fix[] = []): void {
    if (schemes.includes(this.scheme)) return;
    const have = listed(schemes.map((scheme) => scheme.toUpperCase()));
    const message = `${what} is for ${have}, and this script uses ${this.scheme.toUpperCase()}. ${advice}`;
    throw problem('wrong-scheme', span, message.trim(), fixes);
  }

  file(name: string, span: Span): Uint8Array {
    return attached(this.surroundings.files, name, span);
  }
}
