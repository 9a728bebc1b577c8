import { type ReactNode, useMemo, useState } from 'react';
import type { Scalar } from '../../formats/common/values.ts';
import { formatScalar } from '../../formats/common/words.ts';
import { CellMap } from '../cells/CellMap.tsx';
import { colourOn, type ColourScale, css, rgb, scaleOver } from '../cells/colours.ts';
import type { CellLooks } from '../cells/paint.ts';
import { sheetOf } from '../cells/sheet.ts';
import { Segmented } from '../ui/fields.tsx';
import { ElementReading, readingOf } from './ElementReading.tsx';
import styles from './results.module.css';
import { extremesOf, gapAt, type Series } from './series.ts';
import { usePage } from './use-page.tsx';

type Layer = 'decrypted' | 'expected' | 'error';

const PICTURES_A_PAGE = 32;
const GREYS = [0x000000, 0xffffff];
const COLOURS = 3;

function layerOf(series: Series, layer: Layer): ArrayLike<Scalar> {
  if (layer === 'error')
    return new Float64Array(series.values.length).map((_, index) => gapAt(series, index) ?? 0);
  return (layer === 'expected' && series.expected) || series.values;
}

/** A picture's `channels` elements make one cell. */
function looksOf(values: ArrayLike<Scalar>, scale: ColourScale, first: number, channels: number): CellLooks {
  const at = (cell: number, channel = 0): number => Number(values[first + cell * channels + channel]);
  const level = (cell: number, channel: number): number => colourOn(scale, at(cell, channel)) & 255;
  return {
    colourOf: (cell) =>
      channels === 1 ? colourOn(scale, at(cell)) : rgb(level(cell, 0), level(cell, 1), level(cell, 2)),
    valueOf: (cell) => values[first + cell],
    weightOf: scale.stops === GREYS ? undefined : (cell) => Math.abs(at(cell)),
    isPicture: scale.stops === GREYS,
  };
}

function Key({ low, high, stops }: ColourScale): ReactNode {
  if (low === high) return <span className={styles.key}>all are {formatScalar(low)}</span>;
  return (
    <span className={styles.key}>
      {formatScalar(low, 3)}
      <i style={{ background: `linear-gradient(to right, ${stops.map(css).join()})` }} />
      {formatScalar(high, 3)}
    </span>
  );
}

/** Every element as a colour, or the last two axes as pictures. A last axis of three is red, green and blue. */
export function ArrayMap({ series, isPicture }: { series: Series; isPicture: boolean }): ReactNode {
  const { name, shape, expected } = series;
  const [layer, setLayer] = useState<Layer>('decrypted');
  const [pointed, setPointed] = useState(0);
  const axes = (shape ?? [series.values.length]).filter((size) => size > 1);
  const channels = isPicture && axes.length > 2 && axes.at(-1) === COLOURS ? COLOURS : 1;
  const plane = axes.slice(0, channels > 1 ? -1 : undefined).slice(-2);
  const [rows = 1, columns = 1] = plane;
  const planes = series.values.length / (rows * columns * channels);
  const { first, count, picker } = usePage(planes, isPicture ? PICTURES_A_PAGE : planes, 'Pictures');
  const sheet = useMemo(() => sheetOf([count, rows, columns]), [count, rows, columns]);
  const { values, scale } = useMemo(() => {
    const own = layerOf(series, layer);
    const [low, high] = extremesOf(own);
    return { values: own, scale: isPicture ? { low, high, stops: GREYS } : scaleOver(low, high) };
  }, [series, layer, isPicture]);
  const offset = first * rows * columns * channels;
  const looks = useMemo(() => looksOf(values, scale, offset, channels), [values, scale, offset, channels]);
  const cell = Math.min(pointed, sheet.count - 1);
  const layers = (['decrypted', 'expected', 'error'] as const).map((value) => ({ value, label: value }));
  return (
    <>
      <CellMap
        label={`${name} as a ${isPicture ? 'picture' : 'heat map'}`}
        sheet={sheet}
        looks={looks}
        mostHeight={14}
        lit={[cell]}
        reading={readingOf(series, offset + cell * channels)}
        onPoint={setPointed}
      />
      <ElementReading series={series} index={offset + cell * channels} />
      <div className={styles.head}>
        {expected && (
          <Segmented label={`What to draw of ${name}`} value={layer} options={layers} onChange={setLayer} />
        )}
        <Key {...scale} />
      </div>
      {picker}
    </>
  );
}
