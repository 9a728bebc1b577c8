import { Download, Link, ListChecks, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LessonEntry } from '../../course/catalog.ts';
import type { LessonFinding } from '../../course/claims.ts';
import { counted } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { testLesson } from '../../state/course/checking.ts';
import { addLesson, removeLesson } from '../../state/course/library.ts';
import { linkTo } from '../../state/course/opening.ts';
import { notify, notifyError } from '../../state/notices.ts';
import { navigate } from '../../state/view.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Callout, Loading } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import { Field, TextArea } from '../ui/fields.tsx';
import { Menu } from '../ui/Menu.tsx';
import styles from './LessonView.module.css';
import { useJob } from './use-job.ts';

interface DialogProps {
  entry: LessonEntry;
  onClose: () => void;
}

const isLocal = (): boolean =>
  location.protocol === 'file:' || ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

function LinkDialog({ entry, link, onClose }: DialogProps & { link: string }): ReactNode {
  return (
    <Dialog
      title="Link to this lesson"
      description={
        entry.number === null && 'The link holds the whole lesson, solutions included. Nothing is uploaded.'
      }
      onClose={onClose}
      footer={
        <CopyButton variant="primary" text={link}>
          Copy the link
        </CopyButton>
      }
    >
      <Field label="Link" hint={counted(link.length, 'character')}>
        <TextArea mono readOnly rows={3} value={link} onFocus={(event) => event.target.select()} />
      </Field>
      {isLocal() && (
        <Callout tone="warning">
          This address works only on this computer. For a room, open Ringside at the address that the others
          use and make the link there, or hand out the lesson as a file.
        </Callout>
      )}
    </Dialog>
  );
}

function Findings({ findings }: { findings: LessonFinding[] }): ReactNode {
  if (findings.length === 0)
    return (
      <Callout tone="ok">
        Every script shows what it claims. Every exercise fails as given and passes with its solution.
      </Callout>
    );
  return (
    <Callout tone="danger">
      {counted(findings.length, 'problem')} in the lesson’s file:
      <ul className={styles.findings}>
        {findings.map(({ line, message }, index) => (
          <li key={index}>
            <strong>Line {line}:</strong> {message}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

function TestDialog({ entry, onClose }: DialogProps): ReactNode {
  const { state, start } = useJob<LessonFinding[]>();
  useEffect(() => start((signal) => testLesson(app, entry, signal)), [entry, start]);
  return (
    <Dialog title="Test this lesson" onClose={onClose}>
      <div role="status">
        {state.phase === 'busy' && <Loading>Running every script. Close this to stop.</Loading>}
        {state.phase === 'done' && <Findings findings={state.result} />}
        {state.phase === 'failed' && <Callout tone="danger">The test could not run. {state.message}</Callout>}
      </div>
    </Dialog>
  );
}

function remove({ id, lesson, source }: LessonEntry): void {
  navigate(app, 'lessons');
  removeLesson(app, id);
  notify(app, `Removed "${lesson.title}".`, { action: { label: 'Undo', run: () => addLesson(app, source) } });
}

export function LessonMenu({ entry }: { entry: LessonEntry }): ReactNode {
  const [dialog, setDialog] = useState<{ link: string } | 'test' | null>(null);
  const isOwn = entry.number === null;
  const fileName = `${entry.lesson.title
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .toLowerCase()
    .slice(0, 60)}.md`;

  function share(): void {
    try {
      setDialog({ link: linkTo(entry) });
    } catch (error) {
      notifyError(app, error);
    }
  }

  return (
    <>
      <Menu
        label="More for this lesson"
        align="end"
        items={[
          { label: 'Link to this lesson…', icon: Link, onSelect: share },
          {
            label: 'Download as Markdown',
            icon: Download,
            onSelect: () => download(fileName, entry.source, 'text/markdown'),
          },
          { label: 'Test this lesson…', icon: ListChecks, onSelect: () => setDialog('test') },
          isOwn && {
            label: 'Remove from this browser',
            icon: Trash2,
            danger: true,
            onSelect: () => remove(entry),
          },
        ]}
      />
      {dialog && dialog !== 'test' && (
        <LinkDialog entry={entry} link={dialog.link} onClose={() => setDialog(null)} />
      )}
      {dialog === 'test' && <TestDialog entry={entry} onClose={() => setDialog(null)} />}
    </>
  );
}
