import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isError } from '../../formats/common/diagnostic.ts';
import { useRun, useSelection } from '../../state/app.ts';
import { diagnosticsOf } from '../../state/run.ts';
import { DiagnosticNote } from '../steps/DiagnosticNote.tsx';
import { IconButton } from '../ui/Button.tsx';
import styles from './ScriptEditor.module.css';

/** One problem at a time, with its fixes, for those who do not hover: the selected line's, else the first error. */
export function ProblemBar({ goTo }: { goTo: (offset: number) => void }): ReactNode {
  const diagnostics = useRun(diagnosticsOf);
  const text = useRun((run) => run.analysis?.text ?? '');
  const line = useSelection((selection) => selection.line);
  const [paged, setPaged] = useState<{ among: unknown; index: number } | null>(null);
  const candidates = [
    paged?.among === diagnostics ? paged.index : -1,
    diagnostics.findIndex(({ span }) => span.line === line),
    diagnostics.findIndex(isError),
  ];
  const index = candidates.find((candidate) => candidate >= 0) ?? 0;
  const diagnostic = diagnostics[index];
  if (!diagnostic) return null;

  const turn = (by: number): void =>
    setPaged({ among: diagnostics, index: (index + by + diagnostics.length) % diagnostics.length });
  return (
    <section aria-label="Problems" className={styles.problems}>
      <div className={styles.pager}>
        <button type="button" className={styles.place} onClick={() => goTo(diagnostic.span.start)}>
          Line {diagnostic.span.line}
        </button>
        {diagnostics.length > 1 && (
          <>
            {index + 1} of {diagnostics.length}
            <IconButton size="sm" icon={ChevronUp} label="Previous problem" onClick={() => turn(-1)} />
            <IconButton size="sm" icon={ChevronDown} label="Next problem" onClick={() => turn(1)} />
          </>
        )}
      </div>
      <DiagnosticNote key={index} diagnostic={diagnostic} text={text} />
    </section>
  );
}
