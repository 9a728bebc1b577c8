import { ArrowRight, Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Demonstration } from '../../course/model.ts';
import { app, useScript } from '../../state/app.ts';
import { setScript } from '../../state/script.ts';
import { showCompute, showSee } from '../../state/view.ts';
import { Button } from '../ui/Button.tsx';
import styles from './cards.module.css';
import { Listing } from './Listing.tsx';
import { LiveResult } from './LiveResult.tsx';

export interface CardProps {
  /** True while the sandbox holds this script. */
  live: boolean;
  onOpen: () => void;
}

export function ScriptCard({ script, live, onOpen }: CardProps & { script: Demonstration }): ReactNode {
  const text = useScript((state) => (live ? state.text : script.text));
  const changed = text !== script.text;
  return (
    <div className={styles.card} data-live={live} data-script={script.line}>
      <div className={styles.bar}>
        <span>{live ? `In the sandbox${changed ? ', changed' : ''}` : 'Script'}</span>
        {changed && (
          <Button size="sm" variant="ghost" icon={RotateCcw} onClick={() => setScript(app, script.text)}>
            Reset
          </Button>
        )}
        {live ? (
          <Button
            size="sm"
            icon={ArrowRight}
            className={styles.narrow}
            onClick={() => (script.tab ? showSee(app, script.tab) : showCompute(app, 'steps'))}
          >
            Go there
          </Button>
        ) : (
          <Button size="sm" variant="primary" icon={Play} onClick={onOpen}>
            Run in the sandbox
          </Button>
        )}
      </div>
      <Listing text={text} />
      {live && <LiveResult />}
    </div>
  );
}
