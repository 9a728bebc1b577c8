import { type ReactNode, useEffect, useState } from 'react';
import { counted } from '../../formats/common/words.ts';
import type { SealKind } from '../../formats/seal/model.ts';
import { app, useFiles } from '../../state/app.ts';
import { offerFor, offersTrial } from '../../state/intake/offers.ts';
import { examineFiles } from '../../state/intake/use.ts';
import { messageOf } from '../../state/notices.ts';
import type { Finding } from '../../workers/files/findings.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Callout, Loading } from '../ui/display.tsx';
import styles from './dialogs.module.css';
import { FindingCard } from './FindingCard.tsx';
import { useTask } from './useTask.ts';

interface IntakeDialogProps {
  files: File[];
  wanted?: SealKind | undefined;
  onClose: () => void;
}

const MOST_FILES = 50;

function useFindings(
  files: File[],
  wanted?: SealKind,
): { findings: Finding[] | null; failure: string | null } {
  const [state, setState] = useState<ReturnType<typeof useFindings>>({ findings: null, failure: null });
  useEffect(() => {
    let current = true;
    examineFiles(app, files.slice(0, MOST_FILES), wanted).then(
      (findings) => current && setState({ findings, failure: null }),
      (error: unknown) =>
        current && setState({ findings: null, failure: `The files could not be read. ${messageOf(error)}` }),
    );
    return () => void (current = false);
  }, [files, wanted]);
  return state;
}

function titleFor(count: number): string {
  return count === 1 ? 'Use a file' : `Use ${counted(count, 'file')}`;
}

function isWide(findings: readonly Finding[], files: readonly File[]): boolean {
  return files.length > 1 || findings.some(({ kind }) => kind === 'table' || kind === 'model');
}

function modelsFirst(findings: Finding[]): [number, Finding][] {
  return [...findings.entries()].toSorted(
    ([, a], [, b]) => Number(b.kind === 'model') - Number(a.kind === 'model'),
  );
}

export function IntakeDialog({ files: given, wanted, onClose }: IntakeDialogProps): ReactNode {
  const [files, setFiles] = useState(given);
  const { findings, failure } = useFindings(files, wanted);
  const [taken, setTaken] = useState<readonly number[]>([]);
  const [lengths, setLengths] = useState<Record<number, number | undefined>>({});
  const task = useTask();
  // What is on offer depends on what is attached.
  useFiles();
  const offers = findings?.map((found) => offerFor(app, found, findings)) ?? [];
  const open = offers.flatMap((offer, at) =>
    offer?.order === null || !offer || taken.includes(at) ? [] : [{ ...offer, at }],
  );

  function take(positions: number[]): void {
    task.start(async () => {
      for (const at of positions) await offers[at]?.take(lengths[at]);
      const done = [...taken, ...positions];
      setTaken(done);
      const leaves = positions.some((at) => offers[at]?.order === null);
      if (leaves || findings?.every((_, at) => done.includes(at))) onClose();
    });
  }

  const hasTrial = findings?.some((found) => offersTrial(found, findings));
  const footer = (
    <>
      <Button onClick={onClose}>{findings ? 'Close' : 'Cancel'}</Button>
      {open.length > 1 && (
        <Button
          variant={hasTrial ? 'default' : 'primary'}
          onClick={() => take(open.toSorted((a, b) => Number(a.order) - Number(b.order)).map(({ at }) => at))}
        >
          {hasTrial ? 'Only attach them' : 'Use all'}
        </Button>
      )}
    </>
  );
  const error = failure ?? task.error;

  return (
    <Dialog
      title={titleFor(files.length)}
      wide={isWide(findings ?? [], files)}
      footer={footer}
      onClose={onClose}
    >
      {files.length > MOST_FILES && (
        <Callout tone="warning">These are the first {MOST_FILES}. Add the others afterwards.</Callout>
      )}
      {!findings && !failure && <Loading>Reading…</Loading>}
      {findings && (
        <ul className={styles.list}>
          {modelsFirst(findings).map(([at, found]) => (
            <FindingCard
              key={at}
              found={found}
              all={findings}
              wanted={wanted}
              offer={offers[at] ?? null}
              taken={taken.includes(at)}
              onTake={() => take([at])}
              onLength={(length) => setLengths({ ...lengths, [at]: length })}
              onUnlocked={(file) => setFiles(files.with(at, file))}
              onClose={onClose}
            />
          ))}
        </ul>
      )}
      {error && (
        <Callout tone="danger" role="alert">
          {error}
        </Callout>
      )}
    </Dialog>
  );
}
