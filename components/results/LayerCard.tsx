import type { ComponentProps, ReactNode } from 'react';
import type { ModelLayer, Program } from '../../compiler/program.ts';
import { formatShape } from '../../formats/common/words.ts';
import { ArrayCard } from './ArrayCard.tsx';
import styles from './results.module.css';

type LayerCardProps = Omit<ComponentProps<typeof ArrayCard>, 'value' | 'note'> & { layer: ModelLayer };

function noteOn({ layers }: Program, { frame: { operator }, runs, foldedInto, isExact }: ModelLayer): string {
  if (runs === 'client') return `The client does this ${operator} in the clear, after it has decrypted.`;
  if (runs === 'free') return `This ${operator} makes no call: at most it gives the elements other indices.`;
  const host = layers[foldedInto ?? -1]?.frame.operator;
  if (runs === 'folded')
    return host
      ? `This ${operator} is folded into the ${host}, whose calls do the work of both.`
      : `This ${operator} has no calls of its own.`;
  return isExact
    ? ''
    : `The numbers are what the ${operator} leaves in ciphertexts. The model’s own differ by a factor, a shift or a closing function that is applied elsewhere.`;
}

/** A layer of a model. One that is folded away is seen in the layer that took it in. */
export function LayerCard({ layer, ...rest }: LayerCardProps): ReactNode {
  const { program } = rest;
  const shown = (layer.result.step === null && program.layers[layer.foldedInto ?? -1]) || layer;
  const note = [...new Set([layer, shown])]
    .map((one) => noteOn(program, one))
    .join(' ')
    .trim();
  if (shown.result.step !== null || shown.runs === 'client')
    return <ArrayCard {...rest} value={shown.result} note={note} />;
  return (
    <section aria-label={`Layer ${layer.frame.name}`} className={styles.card}>
      <div className={styles.head}>
        <h2 className="mono">{layer.frame.name}</h2>
        <span className="muted">{formatShape(layer.shape)}</span>
      </div>
      <p className={styles.note}>{note} Its result lies in no ciphertext of its own.</p>
    </section>
  );
}
