import { type ReactNode, useMemo } from 'react';
import { cellFinder, type SlotLines, slotOfCell } from '../../state/packing/lines.ts';
import { CellMap } from '../cells/CellMap.tsx';
import type { CellLooks } from '../cells/paint.ts';
import { gridSheet } from '../cells/sheet.ts';

interface SlotMapProps {
  label: string;
  lines: SlotLines;
  slots: number;
  /** By slot, as are `lit` and `onPoint`. */
  looks: CellLooks;
  mostHeight: number;
  lit: readonly number[];
  reading: string;
  onPoint: (slot: number) => void;
}

/** The slots of one ciphertext, in lines, each with the number of its first slot. */
export function SlotMap({ lines, slots, looks, lit, onPoint, ...rest }: SlotMapProps): ReactNode {
  const { sheet, cellOf } = useMemo(() => {
    const { columns, starts } = lines;
    const beyond = Math.max(0, (starts.at(-1) ?? 0) + columns - slots);
    return {
      sheet: gridSheet(starts.length * columns - beyond, starts.length, columns),
      cellOf: cellFinder(lines),
    };
  }, [lines, slots]);
  const cellLooks = useMemo((): CellLooks => {
    const { colourOf, isCopy, valueOf, cameFrom } = looks;
    const slotOf = (cell: number): number => slotOfCell(lines, cell);
    return {
      colourOf: (cell) => colourOf(slotOf(cell)),
      isCopy: isCopy && ((cell) => isCopy(slotOf(cell))),
      valueOf: valueOf && ((cell) => valueOf(slotOf(cell))),
      cameFrom: cameFrom && ((cell) => cellOf(cameFrom(slotOf(cell)))),
    };
  }, [looks, lines, cellOf]);
  return (
    <CellMap
      {...rest}
      sheet={sheet}
      looks={cellLooks}
      lit={lit.map(cellOf).filter((cell) => cell >= 0)}
      lineLabel={(line) => String(lines.starts[line])}
      onPoint={(cell) => onPoint(slotOfCell(lines, cell))}
    />
  );
}
