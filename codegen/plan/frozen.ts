import type { NamedValue, Program } from '../../compiler/program.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { printExpression } from '../../compiler/syntax/print.ts';
import { childrenOf, type Expression } from '../../compiler/syntax/tree.ts';

/** The data lines and the files that an expression stands on. */
type Origins = Set<NamedValue | string>;

const PACKERS = new Set(['encrypt', 'encrypt_symmetric']);
const READERS = new Set(['column', 'image', 'table', 'array']);

function callName(expression: Expression): string {
  return expression.kind === 'call' ? expression.name.toLowerCase() : '';
}

class OriginFinder {
  readonly #values: readonly NamedValue[];
  readonly #trees = new Map<string, Expression | undefined>();

  constructor({ values }: Program) {
    this.#values = values;
  }

  treeOf({ source }: NamedValue): Expression | undefined {
    if (!this.#trees.has(source)) {
      const [statement] = parse(`value = ${source}`).script.statements;
      this.#trees.set(source, statement?.kind === 'binding' ? statement.value : undefined);
    }
    return this.#trees.get(source);
  }

  /** Adds to `open` what it uses in the clear, and to `hidden` what it encrypts. A length does not change with an input. */
  collect(line: NamedValue, root: Expression | undefined, open: Origins, hidden: Origins): void {
    const parts = root ? [root] : [];
    for (const part of parts) {
      const name = callName(part);
      if (part.kind === 'name') this.#follow(line, part.name, open);
      else if (READERS.has(name)) open.add(printExpression(part));
      else if (part.kind === 'call' && PACKERS.has(name)) this.collect(line, part.args[0], hidden, hidden);
      else if (name !== 'len') for (const child of childrenOf(part)) parts.push(child);
    }
  }

  #follow({ uses }: NamedValue, name: string, origins: Origins): void {
    const used = uses.map((index) => this.#values[index]).find((value) => value?.name === name);
    if (used?.kind !== 'data' || origins.has(used)) return;
    origins.add(used);
    this.collect(used, this.treeOf(used), origins, origins);
  }
}

/** Where the data of an input also goes into a constant, which other inputs leave as it is. */
export function frozenInputs(program: Program): { input: string; line: number }[] {
  const finder = new OriginFinder(program);
  const lineOf = (step: number): NamedValue | undefined => program.values[program.steps[step]?.value ?? -1];
  const uses = program.values
    .filter(({ kind }) => kind !== 'data' && kind !== 'broken')
    .map((value) => {
      const [open, hidden]: [Origins, Origins] = [new Set(), new Set()];
      // A line that encodes an input for a later `encrypt` has that input's data.
      const encodes = program.inputs.some(
        ({ encodeStep, encryptStep }) => lineOf(encodeStep) === value && lineOf(encryptStep) !== value,
      );
      finder.collect(value, finder.treeOf(value), encodes ? hidden : open, hidden);
      return { value, open, hidden };
    });
  return program.inputs.flatMap(({ name, encodeStep, encryptStep }) => {
    const own = uses.filter(({ value }) => value === lineOf(encodeStep) || value === lineOf(encryptStep));
    const found = uses.find(({ open }) => own.some(({ hidden }) => !hidden.isDisjointFrom(open)));
    return found ? { input: name, line: found.value.line } : [];
  });
}
