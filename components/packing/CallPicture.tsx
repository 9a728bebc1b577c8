import { type ReactNode, useMemo } from 'react';
import type { Step } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted } from '../../formats/common/words.ts';
import { type Flow, isProduct, layerOf, operandGoals, sourceFinder } from '../../state/packing/flow.ts';
import { slotFormula } from '../../state/packing/formula.ts';
import type { SlotLines } from '../../state/packing/lines.ts';
import { stepName } from '../../state/step-facts.ts';
import { elementColours } from '../cells/colours.ts';
import type { CellLooks } from '../cells/paint.ts';
import styles from './packing.module.css';
import { valueText } from './readings.ts';
import { SlotMap } from './SlotMap.tsx';

export interface PointedSlot {
  /** Of the call's result. */
  slot: number;
  /** The step that was pointed at: the call, or one of its operands. */
  step: number;
}

interface CallPictureProps {
  flow: Flow;
  call: Step;
  /** Of the line's result. */
  shape: readonly number[];
  lines: SlotLines;
  /** The slots of the call and its operands, decrypted, by step. */
  values: ReadonlyMap<number, readonly Scalar[] | null> | null;
  pointed: PointedSlot | null;
  onPoint: (pointed: PointedSlot) => void;
}

export const SHOWN_OPERANDS = 2;

function signOf(call: Step): string {
  if (isProduct(call)) return '×';
  return call.op === 'sub' || call.op === 'sub_plain' ? '−' : '+';
}

/** What the call does to the slots, in a few words. */
export function effectOf({ program: { parameters } }: Flow, call: Step): string {
  const { op, argument = 0, operands, galoisSteps } = call;
  if (op === 'rotate_columns') return 'The two rows of slots change places.';
  if (galoisSteps && argument !== 0) {
    const row = parameters.degree / 2;
    const left = (argument + row) % row;
    return left <= row / 2
      ? `Every value moves ${counted(left, 'slot')} to the left.`
      : `Every value moves ${counted(row - left, 'slot')} to the right.`;
  }
  if (operands.length > 1)
    return `Slot by slot, ${{ '×': 'multiplied', '−': 'subtracted', '+': 'added' }[signOf(call)]}.`;
  if (op === 'square' || op === 'exponentiate' || op === 'negate') return 'Slot by slot.';
  return 'The values stay where they are.';
}

function looksOf({
  flow,
  call,
  shape,
  values,
}: Pick<CallPictureProps, 'flow' | 'call' | 'shape' | 'values'>): [Step, CellLooks][] {
  const { program } = flow;
  const own = flow.goals.get(call.id) ?? new Int32Array();
  const isLast = layerOf(program, call) === layerOf(program, flow.calls.at(-1) ?? call);
  const colourOf = elementColours(isLast ? shape : [own.reduce((most, goal) => Math.max(most, goal), 0) + 1]);
  const source = sourceFinder(program, call);
  const looks = (id: number, goals: Int32Array): CellLooks => ({
    colourOf: (slot) => colourOf(goals[slot] ?? -1),
    valueOf: (slot) => values?.get(id)?.[slot],
  });
  const cameFrom = call.galoisSteps && ((slot: number) => ((own[slot] ?? -1) < 0 ? -1 : source(slot)));
  const operands = call.operands.slice(0, SHOWN_OPERANDS).flatMap((id) => program.steps[id] ?? []);
  return [
    ...operands.map((operand): [Step, CellLooks] => [
      operand,
      looks(operand.id, operandGoals(flow, call, operand.id)),
    ]),
    [call, { ...looks(call.id, own), cameFrom }],
  ];
}

/** One call, written as a sum is at school: its operands above each other, and the result below. */
export function CallPicture({
  flow,
  call,
  shape,
  lines,
  values,
  pointed,
  onPoint,
}: CallPictureProps): ReactNode {
  const { program, slots } = flow;
  const rows = useMemo(() => looksOf({ flow, call, shape, values }), [flow, call, shape, values]);
  const source = sourceFinder(program, call);
  const slot = pointed?.slot ?? Math.max(0, flow.goals.get(call.id)?.findIndex((goal) => goal >= 0) ?? 0);
  const slotIn = (step: Step): number => (step === call ? slot : source(slot));
  const read = rows.find(([{ id }]) => id === pointed?.step)?.[0] ?? call;
  const at = slotIn(read);
  const formula = slotFormula(flow, call, read, at);
  const text = [...new Set([formula, valueText(values?.get(read.id)?.[at])])].filter(Boolean).join(' = ');
  const subject = `slot ${at} of ${stepName(program, read)}`;
  const hidden = call.operands.length - SHOWN_OPERANDS;
  const target = (from: number): number => Array.from({ length: slots }, (_, to) => source(to)).indexOf(from);
  return (
    <>
      {rows.map(([step, looks], row) => (
        <div key={row} className={styles.operand} data-result={step === call}>
          <span data-tone={step.result.kind}>
            {row > 0 && <b>{step === call ? '=' : signOf(call)}</b>} <code>{stepName(program, step)}</code>
            {step.result.kind === 'plaintext' && ' not secret'}
            {hidden > 0 && row === SHOWN_OPERANDS - 1 && ` and ${hidden} more`}
          </span>
          <SlotMap
            label={`The slots of ${stepName(program, step)}`}
            lines={lines}
            slots={slots}
            looks={looks}
            mostHeight={6.5}
            lit={[slotIn(step)]}
            reading={`${subject}: ${text}`}
            onPoint={(own) => onPoint({ step: step.id, slot: step === call ? own : target(own) })}
          />
        </div>
      ))}
      <p className={styles.reading} data-testid="reading">
        <b>{subject}</b>: <code>{text}</code>
      </p>
    </>
  );
}
