import { type ReactNode, useState } from 'react';
import type { Program, Step } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import { type LineResult, tileAfter } from '../../state/packing/routes.ts';
import { Moves } from './Moves.tsx';
import { TilePicker } from './TilePicker.tsx';

interface LineMovesProps {
  report: Report;
  program: Program;
  result: LineResult;
  /** The call to begin with, if not the first. */
  start?: Step;
}

/** The calls of a line, for one ciphertext of its result at a time. */
export function LineMoves({
  report,
  program,
  result: { placement, shape },
  start,
}: LineMovesProps): ReactNode {
  const [wanted, setTile] = useState(() => (start ? Math.max(0, tileAfter(program, placement, start)) : 0));
  const tile = Math.min(wanted, placement.steps.length - 1);
  const [last, elements] = [program.steps[placement.steps[tile] ?? -1], placement.layout[tile]];
  return (
    <>
      <TilePicker tile={tile} tiles={placement.steps.length} onTile={setTile} />
      {last && elements && <Moves key={tile} {...{ report, program, last, elements, shape, start }} />}
    </>
  );
}
