import { Eraser, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { WRITTEN_DIGITS } from '../../course/digit/hands.ts';
import { pictureOf, SIDE } from '../../course/digit/picture.ts';
import { app } from '../../state/app.ts';
import { draw } from '../../state/course/digit.ts';
import { GreyCanvas } from '../results/Pictures.tsx';
import { Button } from '../ui/Button.tsx';
import { KindBadge } from '../ui/display.tsx';
import styles from './digit.module.css';
import { Pad } from './Pad.tsx';
import { Panel } from './Panel.tsx';
import { useDigit } from './stores.ts';

export function Drawing(): ReactNode {
  const strokes = useDigit((state) => state.strokes);
  const levels = useMemo(() => pictureOf(strokes).map((ink) => 255 * ink), [strokes]);
  const isBlank = strokes.length === 0;
  return (
    <Panel title="1. You draw" badge={<KindBadge kind="cleartext" />}>
      <div className={styles.beside}>
        <Pad strokes={strokes} onStroke={(stroke) => draw(app, [...strokes, stroke])} />
        <div className={styles.aside}>
          <Button icon={Eraser} disabled={isBlank} onClick={() => draw(app, [])}>
            Clear
          </Button>
          <Button icon={Undo2} disabled={isBlank} onClick={() => draw(app, strokes.slice(0, -1))}>
            Undo
          </Button>
          <figure>
            <GreyCanvas levels={levels} width={SIDE} label="The picture that is encrypted" />
            <figcaption className={styles.note}>
              {SIDE} × {SIDE} pixels
            </figcaption>
          </figure>
        </div>
      </div>
      <div role="group" aria-label="Or take a written digit" className={styles.written}>
        <span aria-hidden className={styles.note}>
          Or
        </span>
        {WRITTEN_DIGITS.map((written, digit) => (
          <Button key={digit} size="sm" onClick={() => draw(app, written)}>
            {digit}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
