// Which lines a set of expressions stands on, through loops and functions.
import {
  allStatements,
  type Expression,
  expressionsOf,
  type FunctionDefinition,
  type Loop,
  type Statement,
} from '../../compiler/syntax/tree.ts';

/** Each name that is wanted, with a place that reads it. */
type Wanted = Map<string, Expression>;

export interface Slice {
  /** The lines, also those in blocks, each with a place that reads it. */
  lines: Map<Statement, Expression>;
  /** The parts of expressions that are used. */
  parts: Set<Expression>;
}

export interface SliceRules {
  /** What is needed of a line, whether or not another line reads it. */
  roots: (line: Statement) => Expression[];
  /** The parts of an expression that count as read. */
  partsOf: (expression: Expression) => Iterable<Expression>;
}

/** Goes up the script from its end. A function's name is wanted with "()" after it. */
class Slicer implements Slice {
  readonly lines = new Map<Statement, Expression>();
  readonly parts = new Set<Expression>();
  readonly #rules: SliceRules;
  readonly #definitions: FunctionDefinition[];
  readonly #outerNames = new Map<FunctionDefinition, Wanted>();

  constructor(statements: readonly Statement[], rules: SliceRules) {
    this.#rules = rules;
    this.#definitions = [...allStatements(statements)].filter((line) => line.kind === 'function');
  }

  /** What a function reads from outside itself. */
  #outerNamesOf(definition: FunctionDefinition): Wanted {
    const known = this.#outerNames.get(definition);
    if (known) return known;
    const wanted: Wanted = new Map();
    this.#outerNames.set(definition, wanted);
    this.goUp(definition.body, wanted);
    for (const { name } of definition.parameters) wanted.delete(name);
    for (const fallback of expressionsOf(definition)) this.#read(fallback, wanted);
    return wanted;
  }

  #read(expression: Expression, wanted: Wanted): void {
    for (const part of this.#rules.partsOf(expression)) {
      this.parts.add(part);
      if (part.kind === 'name') wanted.set(part.name, part);
      // A function reads the names outside it when it is called, and may be handed on by its name.
      const called =
        part.kind === 'name' ? part.name : part.kind === 'call' && !part.dotted ? part.written : null;
      for (const definition of this.#definitions.filter(({ name }) => name === called)) {
        wanted.set(`${called}()`, part);
        for (const [name, place] of this.#outerNamesOf(definition)) wanted.set(name, place);
      }
    }
  }

  /** A round reads what the one before it bound, and there may be no round at all. */
  #loop(loop: Loop, wanted: Wanted): void {
    for (let before = -1; before !== wanted.size + this.lines.size;) {
      before = wanted.size + this.lines.size;
      const inner = new Map(wanted);
      this.goUp(loop.body, inner);
      inner.delete(loop.name);
      for (const [name, place] of inner) wanted.set(name, place);
    }
    const place = wanted.get(loop.name) ?? loop.body.flatMap((line) => this.lines.get(line) ?? [])[0];
    if (!place) return;
    this.lines.set(loop, place);
    this.#read(loop.over, wanted);
  }

  #take(line: Statement, name: string, wanted: Wanted): void {
    const place = line.kind === 'return' ? line.value : wanted.get(name);
    if (!place) return;
    wanted.delete(name);
    this.lines.set(line, place);
    for (const expression of expressionsOf(line)) this.#read(expression, wanted);
  }

  goUp(statements: readonly Statement[], wanted: Wanted): void {
    for (const line of statements.toReversed()) {
      if (line.kind === 'loop') this.#loop(line, wanted);
      if (line.kind === 'binding') this.#take(line, line.name, wanted);
      if (line.kind === 'function') this.#take(line, `${line.name}()`, wanted);
      if (line.kind === 'return') this.#take(line, '', wanted);
      for (const root of this.#rules.roots(line)) this.#read(root, wanted);
    }
  }
}

export function sliceOf(statements: readonly Statement[], rules: SliceRules): Slice {
  const slicer = new Slicer(statements, rules);
  slicer.goUp(statements, new Map());
  return slicer;
}
