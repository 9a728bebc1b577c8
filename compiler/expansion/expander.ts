import { itemAt, valuesOf } from '../graph/nodes.ts';
import { operations } from '../operations.ts';
import type { NamedValue, Program, Step } from '../program.ts';
import { printData } from '../syntax/print.ts';
import { argumentsOf, printCall } from './calls.ts';

/** A step as the new script has it. Its length there follows the rule for calls, which is not the rule for formulas. */
interface Written {
  text: string;
  length: number;
}

/** Writes formula lines as calls. It is shown each line in turn, and keeps track of which name holds which step. */
export class Expander {
  private readonly text: string;
  private readonly program: Program;
  private readonly residues: boolean;
  private readonly taken: Set<string>;
  private readonly holders = new Map<number, Written[]>();
  private readonly held = new Map<string, number>();
  private lines: string[] = [];
  private current = -1;
  private count = 0;

  /** `residues` marks the compiler's constants as meant modulo the plain modulus. */
  constructor(text: string, program: Program, residues: boolean) {
    this.text = text;
    this.program = program;
    this.residues = residues;
    this.taken = new Set(program.values.map((value) => value.name));
  }

  /** The lines that stand for a formula line. The last one binds its name. */
  expand(index: number, last: Step): string[] {
    const { name, source, length } = itemAt(this.program.values, index);
    this.lines = [`# ${name} = ${source.replace(/\s+/g, ' ')}`];
    this.current = index;
    this.count = 0;
    for (const step of this.program.steps)
      if (step.value === index && step.id < last.id && !step.data) this.named(step);
    const asItIs = this.holderOf(last) ?? (this.isOwnInput(last) ? this.named(last) : null);
    // Switching to the level that it is at changes nothing, and gives the length a call to hang on.
    const copy =
      asItIs &&
      (asItIs.length === length
        ? asItIs.text
        : `mod_switch_to(${asItIs.text}, ${last.result.level}, length: ${length})`);
    return [...this.lines, `${name} = ${copy ?? this.call(last, length).text}`];
  }

  /** Takes note of a line, whether it was expanded or not. */
  bind({ name, step, length }: Pick<NamedValue, 'name' | 'step' | 'length'>): void {
    const before = this.held.get(name) ?? -1;
    this.holders.set(
      before,
      (this.holders.get(before) ?? []).filter(({ text }) => text !== name),
    );
    this.held.set(name, step ?? -1);
    this.holders.set(step ?? -1, [...(this.holders.get(step ?? -1) ?? []), { text: name, length }]);
  }

  private holderOf(step: Step): Written | undefined {
    return this.holders.get(step.id)?.[0];
  }

  private isOwnInput({ reason, value, op, operands }: Step): boolean {
    const ofData = operands.every((id) => itemAt(this.program.steps, id).data);
    return reason === null && value === this.current && operations[op].group === 'Inputs' && ofData;
  }

  /** A step that no name holds any more is computed again. */
  private named(step: Step): Written {
    const holder = this.holderOf(step);
    if (holder) return holder;
    const { text, length } = this.written(step);
    const stem = itemAt(this.program.values, this.current).name;
    let name = `${stem}_${(this.count += 1)}`;
    while (this.taken.has(name)) name = `${stem}_${(this.count += 1)}`;
    this.taken.add(name);
    this.bind({ name, step: step.id, length });
    this.lines.push(`${name} = ${text}${step.reason ? `  # ${step.reason}` : ''}`);
    return { text: name, length };
  }

  private written(step: Step): Written {
    if (this.isOwnInput(step))
      return { text: this.text.slice(step.span.start, step.span.end), length: step.result.length };
    return this.call(step, step.reason === null ? step.result.length : null);
  }

  private call(step: Step, wanted: number | null): Written {
    const operands = step.operands
      .map((id) => itemAt(this.program.steps, id))
      .map((operand) =>
        operand.data ? (this.holderOf(operand) ?? this.written(operand)) : this.named(operand),
      );
    const natural = step.data
      ? valuesOf(step.data).length
      : Math.max(1, ...operands.map(({ length }) => length));
    const texts = operands.map(({ text }) => text);
    const length = wanted ?? natural;
    const data = step.data && (this.residues ? `residue(${printData(step.data)})` : printData(step.data));
    const rest = [
      ...argumentsOf(this.program, step, data),
      ...(length === natural ? [] : [`length: ${length}`]),
    ];
    return { text: printCall(step, texts, rest), length };
  }
}
