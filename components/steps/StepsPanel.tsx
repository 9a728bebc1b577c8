import { CornerDownLeft, ListOrdered, Plus } from 'lucide-react';
import { type KeyboardEvent, lazy, type ReactNode, useMemo, useState } from 'react';
import { app, useRun, useScript, useShown, useStepList } from '../../state/app.ts';
import { addTypedLines } from '../../state/step-editing.ts';
import { listFacts, rowsOfScript } from '../../state/step-facts.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Empty } from '../ui/display.tsx';
import { TextArea } from '../ui/fields.tsx';
import { DiagnosticNote } from './DiagnosticNote.tsx';
import { StepList } from './StepList.tsx';
import styles from './StepsPanel.module.css';

const StepDialog = lazy(async () => ({ default: (await import('./form/StepDialog.tsx')).StepDialog }));

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  // Ctrl+Enter goes on to run the script, with this line in it.
  if (!event.ctrlKey && !event.metaKey) event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function AddBar({ first }: { first: boolean }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <form
      className={styles.add}
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim() !== '') addTypedLines(app, typed);
        setTyped('');
      }}
    >
      <Button
        icon={Plus}
        variant={first ? 'primary' : 'default'}
        onClick={() => useStepList.setState({ form: { after: null } })}
      >
        Add a step
      </Button>
      <TextArea
        mono
        wrap="off"
        rows={Math.min(8, typed.split('\n').length)}
        aria-label="Type a step"
        placeholder={`or type one: ${first ? 'x = encrypt([1, 2, 3])' : 'y = 3*x^2 + 1'}`}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={submitOnEnter}
      />
      {typed !== '' && (
        <IconButton
          type="submit"
          variant="default"
          icon={CornerDownLeft}
          label={typed.trim().includes('\n') ? 'Add these lines' : 'Add this line'}
        />
      )}
    </form>
  );
}

export function StepsPanel(): ReactNode {
  const script = useScript((state) => state.script);
  const shown = useShown();
  const stale = useRun((state) => state.stale) && shown.steps !== null;
  const form = useStepList((list) => list.form);
  const announcement = useStepList((list) => list.announcement);
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const rows = rowsOfScript(script);
  const facts = useMemo(() => listFacts(shown, useScript.getState().script), [shown]);
  const empty = rows.rows.length === 0;
  return (
    <div ref={setScroller} className={styles.panel} data-stale={stale}>
      {rows.description.length > 0 && (
        <p className={styles.description}>{rows.description.map((line) => line || '\n').join(' ')}</p>
      )}
      {facts.general.length > 0 && (
        <div className={styles.general}>
          {facts.general.map((diagnostic, index) => (
            <DiagnosticNote key={index} diagnostic={diagnostic} text={shown.text} />
          ))}
        </div>
      )}
      {empty ? (
        <Empty icon={ListOrdered} title="No steps yet">
          Start by encrypting some numbers, then compute on them. Parameters and keys are chosen for you.
        </Empty>
      ) : (
        scroller && <StepList rows={rows} facts={facts} scroller={scroller} />
      )}
      <AddBar first={empty} />
      <p role="status" className="sr-only">
        {announcement}
      </p>
      {form && (
        <Boundary name="The step form" fallback={null}>
          <StepDialog form={form} facts={facts} />
        </Boundary>
      )}
    </div>
  );
}
