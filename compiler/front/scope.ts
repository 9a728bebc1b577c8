import { type DiagnosticCode, type Fix, Problem, type Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Files, Scalar } from '../../formats/common/values.ts';
import { listed, shown } from '../../formats/common/words.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import {
  type CallNode,
  type DataNode,
  type FormulaNode,
  type Node,
  type Numbers,
  valuesOf,
} from '../graph/nodes.ts';
import { hullOf, point, ZERO } from '../interval.ts';
import type { Expression } from '../syntax/tree.ts';

/** What an expression can stand for. */
export type Value = Node | { type: 'matrix'; rows: Scalar[][] } | { type: 'text'; text: string };

/** Thrown where a line uses one that already has an error: it needs no second message. */
export class AlreadyReported extends Error {}

export function problem(code: DiagnosticCode, span: Span, message: string, fixes: Fix[] = []): Problem {
  return new Problem(code, message, { span, fixes });
}

export function replacement(title: string, { start, end }: Span, text: string): Fix {
  return { title, edits: [{ start, end, text }] };
}

type Common = 'id' | 'identity' | 'value' | 'label' | 'wraps' | 'view';
type Draft<Kind extends Node> = Omit<Kind, Common> & Partial<Pick<Kind, 'wraps' | 'view'>>;

export interface Surroundings {
  scheme: Scheme;
  /** Known where the script sets it. */
  degree?: number;
  files: Files;
}

/** The state of the checker as it goes down a script. */
export class Scope {
  readonly text: string;
  readonly scheme: Scheme;
  readonly degree: number | undefined;
  readonly files: Files;
  readonly nodes: Node[] = [];
  /** Each name's latest line, and its value: null where that line is broken. */
  readonly names = new Map<string, { index: number; value: Value | null }>();
  /** Where each name is first bound, to tell a name that comes too late from one that is mistyped. */
  readonly firstLines = new Map<string, number>();
  /** The index of the line being checked, and the lines that it has read. */
  current = 0;
  uses = new Set<number>();
  private readonly identities = new Map<string, number>();
  private dataValues = 0;
  private computedValues = 0;
  private made = 0;

  constructor(text: string, { scheme, degree, files }: Surroundings) {
    this.degree = degree;
    this.text = text;
    this.scheme = scheme;
    this.files = files;
  }

  /** Short pieces of the user's text name a value well. Data stays out, as labels travel with generated code. */
  labelOf(span: Span, fallback = 'this value'): string {
    const source = this.text.slice(span.start, Math.min(span.end, span.start + 41));
    return source.length > 40 || /["[\n\r#]|encrypt|encode/i.test(source) ? fallback : source;
  }

  common(draft: Pick<Node, 'span' | 'operands'>, key: string | null, fallback?: string): Pick<Node, Common> {
    const id = (this.made += 1);
    const identity = key === null ? id : (this.identities.get(key) ?? id);
    if (key !== null) this.identities.set(key, identity);
    const wraps = draft.operands.some((operand) => operand.wraps);
    return {
      id,
      identity,
      value: this.current,
      label: this.labelOf(draft.span, fallback),
      wraps,
      view: null,
    };
  }

  add<Kind extends Node>(node: Kind): Kind {
    node.view ??=
      node.operands.find((operand) => operand.view && operand.length === node.length)?.view ?? null;
    this.computedValues += node.length;
    if (this.computedValues > LIMITS.computedValues)
      throw problem('limit', node.span, `The script computes over ${LIMITS.computedValues} values in all.`);
    this.nodes.push(node);
    return node;
  }

  call(draft: Draft<CallNode>): CallNode {
    return this.add({ ...this.common(draft, null, `${draft.op}(…)`), ...draft });
  }

  formula(draft: Draft<FormulaNode>): FormulaNode {
    const operands = draft.operands.map((operand) => operand.identity).join();
    const key = Object.keys(draft.formula).length === 1 ? `${draft.formula.op} ${operands}` : null;
    return this.add({ ...this.common(draft, key), ...draft });
  }

  /** Data is kept as it was written, whole numbers exact, until it meets a plaintext or ciphertext. */
  data(data: Numbers, span: Span, extras: Partial<Pick<Node, 'wraps' | 'view'>> = {}): DataNode {
    const values = valuesOf(data);
    this.admit(values, span);
    const fills = data.kind === 'number';
    const bounds = values.length <= 4096 ? values.map(point) : [hullOf(values)];
    const shape = { length: values.length, fills, bounds, pad: fills ? point(data.value) : ZERO };
    const common = this.common({ span, operands: [] }, fills ? `number ${data.value}` : null, 'the data');
    return {
      ...common,
      ...shape,
      ...extras,
      type: 'data',
      data,
      span,
      operands: [],
      encoding: fills ? 'constant' : 'slots',
    };
  }

  count(numbers: number, span: Span): void {
    this.dataValues += numbers;
    if (this.dataValues > LIMITS.dataValues)
      throw problem('limit', span, `The script's data comes to over ${LIMITS.dataValues} numbers.`);
  }

  /** Refuses what must never reach SEAL, and more data than a script may hold. */
  admit(values: readonly Scalar[], span: Span): void {
    if (values.length === 0)
      throw problem('bad-data', span, 'This list is empty. It needs at least one value.');
    if (values.length > 1) this.count(values.length, span);
    const index = values.findIndex((value) => typeof value === 'number' && !Number.isFinite(value));
    if (index < 0) return;
    const what = Number.isNaN(values[index]) ? 'is not a number' : 'is infinite, or too large to hold';
    const which = values.length === 1 ? this.labelOf(span, 'This value') : `Value ${index} of this list`;
    throw problem('value-out-of-range', span, `${which} ${what}, and SEAL cannot encode that.`);
  }

  /** Numbers as the scheme holds them: bigints or floats. */
  inScheme(values: readonly Scalar[], span: Span): Scalar[] {
    if (this.scheme === 'ckks') {
      const floats = values.map(Number);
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
    throw problem(
      'wrong-scheme',
      span,
      `${what} is for ${have}, and this script uses ${this.scheme.toUpperCase()}. ${advice}`.trim(),
      fixes,
    );
  }

  file(name: string, span: Span): Uint8Array {
    return attached(this.files, name, span);
  }
}

export function noSuchFile(name: string): string {
  return `There is no file "${name}".`;
}

export function attached(files: Files, name: string, span: Span): Uint8Array {
  const bytes = files.get(name);
  if (bytes) return bytes;
  const others =
    files.size > 0 ? ` The files that there are: ${[...files.keys()].slice(0, 8).join(', ')}.` : '';
  throw problem(
    'bad-file',
    span,
    `${noSuchFile(name)} Attach it in the page, or put it beside the script.${others}`,
  );
}

/** An argument: what it stands for, and where it was written. */
export interface Argument {
  value: Value;
  expression: Expression;
  span: Span;
}
