import { FileUp } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { app, useSetupDialog } from '../../state/app.ts';
import { messageOf, notify } from '../../state/notices.ts';
import { bringFiles, closeDialog } from '../../state/setup-dialogs.ts';
import styles from './files.module.css';

const SetupDialogs = lazy(async () => ({ default: (await import('./SetupDialogs.tsx')).SetupDialogs }));

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

function takesTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest('input, textarea, [contenteditable], [role=textbox], [role=dialog]') !== null
  );
}

function paste(event: ClipboardEvent): void {
  if (event.defaultPrevented || takesTyping(event.target)) return;
  // A spreadsheet puts a picture of its cells on the clipboard as well, so text comes first.
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const copied = [...(event.clipboardData?.files ?? [])];
  const isText = text.trim() !== '' && !copied.some((file) => text.includes(file.name));
  const files = isText ? [new File([text], 'pasted')] : copied;
  bringFiles(app, files);
}

/** Whether files are being dragged over the page. */
function useDrop(): boolean {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      hear: (event: DragEvent) => void,
    ): void =>
      addEventListener(type, (event) => carriesFiles(event) && hear(event), {
        capture: true,
        signal: listening.signal,
      });
    on('dragenter', () => setDepth((now) => now + 1));
    on('dragleave', () => setDepth((now) => Math.max(0, now - 1)));
    on('dragover', (event) => event.preventDefault());
    on('drop', (event) => {
      // The browser would leave the page for the file, and the editor would take in its name.
      event.preventDefault();
      event.stopPropagation();
      setDepth(0);
      bringFiles(app, [...(event.dataTransfer?.files ?? [])]);
    });
    addEventListener('paste', paste, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return depth > 0;
}

function fail(error: unknown): void {
  closeDialog(app);
  notify(app, `The dialog could not be shown: ${messageOf(error)}`, { tone: 'danger' });
}

/** Takes files that are dropped or pasted anywhere on the page, and shows the set-up column's dialogs. */
export function FileDrop(): ReactNode {
  const dragging = useDrop();
  const { dialog, count } = useSetupDialog();
  return (
    <>
      {dragging && (
        <div className={styles.overlay}>
          <FileUp aria-hidden />
          <strong>Drop to see what it is</strong>
          <span>Nothing leaves this browser, and nothing changes until you say so.</span>
        </div>
      )}
      {dialog && (
        <ErrorBoundary key={count} fallback={null} onError={fail}>
          <Suspense>
            <SetupDialogs dialog={dialog} />
          </Suspense>
        </ErrorBoundary>
      )}
    </>
  );
}
