import { type ReactNode, useMemo, useState } from 'react';
import type { NamedValue, Placement } from '../../compiler/program.ts';
import type { Report } from '../../engine/report.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, formatCount } from '../../formats/common/words.ts';
import { linesOf, type SlotLines, withoutRepeats } from '../../state/packing/lines.ts';
import {
  censusOf,
  elementAt,
  isCopyAt,
  type Place,
  placesOf,
  type SlotCensus,
} from '../../state/packing/places.ts';
import { CellMap } from '../cells/CellMap.tsx';
import { elementColours, NO_COLOUR } from '../cells/colours.ts';
import type { CellLooks } from '../cells/paint.ts';
import { sheetOf } from '../cells/sheet.ts';
import { Term } from '../glossary/Term.tsx';
import { inspectStep, useInspection } from '../results/use-inspection.ts';
import styles from './packing.module.css';
import { elementText, paddingText, placeText, whereText } from './readings.ts';
import { SlotMap } from './SlotMap.tsx';
import { TilePicker } from './TilePicker.tsx';

interface PackingProps {
  report: Report;
  value: NamedValue;
  placement: Placement;
  slots: number;
  /** The elements, decrypted. */
  values: readonly Scalar[] | undefined;
  /** The ciphertext that is shown. */
  tile: number;
  onTile: (tile: number) => void;
}

type Pointed = { element: number } | Place;

const NO_SLOTS = new Int32Array();

function Census({ elements, copies, padding }: SlotCensus): ReactNode {
  const entries = [
    ['element', elements, counted(elements, 'element')],
    ['copy', copies, `${formatCount(copies)} ${copies === 1 ? 'copy' : 'copies'}`],
    ['padding', padding, `${formatCount(padding)} of padding`],
  ] as const;
  return (
    <div className={styles.census}>
      <div aria-hidden className={styles.shares}>
        {entries.map(
          ([look, count]) => count > 0 && <i key={look} data-look={look} style={{ flexGrow: count }} />,
        )}
      </div>
      <ul aria-label="What the slots are used for">
        {entries.map(([look, , text]) => (
          <li key={look}>
            <i data-look={look} /> {text}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface RestProps {
  lines: SlotLines;
  period: number | null;
  slots: number;
  /** Where the last element ends. */
  end: number;
}

/** The slots that are not drawn. */
function Rest({ lines: { starts, columns }, period, slots, end }: RestProps): ReactNode {
  const hidden = slots - starts.length * columns;
  if (hidden <= 0) return null;
  return (
    <p className={styles.rest}>
      {period === null
        ? `… and ${formatCount(hidden)} more of padding`
        : `… and so on every ${counted(period, 'slot')}, up to slot ${end - 1}`}
    </p>
  );
}

function useSlotValues(report: Report, step: number): readonly Scalar[] | null {
  const { answer, current } = useInspection(report, step, inspectStep);
  return (current && answer?.inspection?.values) || null;
}

/** An array above the slots that it lies in. An element has the same colour in both. */
export function Packing({ report, value, placement, slots, values, tile, onTile }: PackingProps): ReactNode {
  const { name, shape } = value;
  const { positions, steps } = placement;
  const elements = placement.layout[tile] ?? NO_SLOTS;
  const [pointed, setPointed] = useState<Pointed>({
    element: Math.max(0, elements.find((one) => one >= 0) ?? 0),
  });
  const slotValues = useSlotValues(report, steps[tile] ?? -1);
  const { sheet, colourOf } = useMemo(
    () => ({ sheet: sheetOf(shape), colourOf: elementColours(shape) }),
    [shape],
  );
  const census = useMemo(() => censusOf(placement, slots), [placement, slots]);
  const { lines, period } = useMemo(() => {
    const own = withoutRepeats(elements);
    return { ...own, lines: linesOf(own.shown, 2, own.shown, shape.at(-1) ?? 1) };
  }, [elements, shape]);
  const arrayLooks = useMemo(
    (): CellLooks => ({
      colourOf: (element) => ((positions[element] ?? -1) < 0 ? NO_COLOUR : colourOf(element)),
      valueOf: (element) => values?.[element],
    }),
    [positions, colourOf, values],
  );
  const slotLooks = useMemo(
    (): CellLooks => ({
      colourOf: (slot) => colourOf(elements[slot] ?? -1),
      isCopy: (slot) => isCopyAt(placement, { tile, slot }, slots),
      valueOf: (slot) => slotValues?.[slot],
    }),
    [placement, elements, tile, slots, colourOf, slotValues],
  );

  const place = 'slot' in pointed ? { tile, slot: pointed.slot } : null;
  const element = 'slot' in pointed ? elementAt(placement, { tile, slot: pointed.slot }) : pointed.element;
  const places = useMemo(() => placesOf(placement, element, slots), [placement, element, slots]);
  const lit = [...(place ? [place] : []), ...places].flatMap((one) => (one.tile === tile ? one.slot : []));
  const [subject, predicate] =
    place && element < 0
      ? [placeText(place, steps.length), paddingText(slotValues?.[place.slot])]
      : [
          elementText(value, element, values?.[element]),
          whereText(places, positions[element] ?? -1, steps.length),
        ];
  const reading = `${subject} ${predicate}`;

  function pointAtElement(next: number): void {
    setPointed({ element: next });
    const first = positions[next] ?? -1;
    if (first >= 0 && !elements.includes(next)) onTile(Math.floor(first / slots));
  }

  return (
    <div className={styles.packing}>
      <p className={styles.why}>
        <b>Why this layout?</b> {placement.why}
      </p>
      <h3>The array</h3>
      <CellMap
        label={`The elements of ${name}`}
        sheet={sheet}
        looks={arrayLooks}
        mostHeight={sheet.height <= 8 ? 10 : 8}
        lit={element < 0 ? [] : [element]}
        reading={reading}
        lineLabel={(line) =>
          sheet.width === sheet.columns && shape.length < 3
            ? String(sheet.columns === shape[1] ? line : line * sheet.columns)
            : ''
        }
        onPoint={pointAtElement}
      />
      <p className={styles.reading} data-testid="reading">
        <b>{subject}</b> {predicate}
      </p>
      <div className={styles.title}>
        <h3>
          Its <Term name="slot">slots</Term> <small>{formatCount(slots)} in a ciphertext</small>
        </h3>
        <TilePicker tile={tile} tiles={steps.length} onTile={onTile} />
      </div>
      <SlotMap
        label={`The slots of ${name}`}
        lines={lines}
        slots={slots}
        looks={slotLooks}
        mostHeight={12}
        lit={lit}
        reading={reading}
        onPoint={(slot) => setPointed({ tile, slot })}
      />
      <Rest {...{ lines, period, slots }} end={elements.length} />
      <Census {...census} />
      <p className={styles.hint}>Point at an element to find its slots, or at a slot to find its element.</p>
    </div>
  );
}
