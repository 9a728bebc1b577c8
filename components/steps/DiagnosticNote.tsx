import { Wrench } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { Diagnostic } from '../../formats/common/diagnostic.ts';
import { app } from '../../state/app.ts';
import { applyFix } from '../../state/run.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { keepFocusNear } from '../ui/keep-focus.ts';
import styles from './DiagnosticNote.module.css';

const Explanation = lazy(async () => ({ default: (await import('./Explanation.tsx')).Explanation }));

interface DiagnosticNoteProps {
  diagnostic: Diagnostic;
  /** The script that it was made for. */
  text: string;
}

export function DiagnosticNote({ diagnostic, text }: DiagnosticNoteProps): ReactNode {
  const [explaining, setExplaining] = useState(false);
  const { code, severity, message, seal, fixes, span } = diagnostic;
  return (
    <Callout tone={severity === 'error' ? 'danger' : 'warning'}>
      <div className={styles.note}>
        <p>
          <span className="sr-only">{severity}: </span>
          {code === 'syntax' && `Line ${span.line}, column ${span.column}: `}
          {message}
        </p>
        {seal && (
          <p className="muted">
            SEAL says: <q className="mono">{seal}</q>
          </p>
        )}
        <div className={styles.actions}>
          {fixes.map((fix, index) => (
            <Button
              key={index}
              size="sm"
              icon={Wrench}
              variant={index === 0 && !fix.weakens ? 'primary' : 'default'}
              data-fix
              ref={keepFocusNear}
              onClick={() => applyFix(app, fix, text)}
            >
              {fix.title}
              {fix.weakens && <span className="muted"> (gives something up)</span>}
            </Button>
          ))}
          <button
            type="button"
            className={styles.why}
            aria-expanded={explaining}
            onClick={() => setExplaining(!explaining)}
          >
            About <code>{code}</code>
          </button>
        </div>
        {explaining && (
          <div className={styles.explanation}>
            <Boundary name="The explanation" fallback={null}>
              <Explanation code={code} />
            </Boundary>
          </div>
        )}
      </div>
    </Callout>
  );
}
