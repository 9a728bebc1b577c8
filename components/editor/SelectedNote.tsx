import { type ReactNode, useMemo } from 'react';
import { useRun, useSelection } from '../../state/app.ts';
import { notesOf } from './notes.ts';

/** What Monaco shows at the end of every line, for the one line that the cursor is on. */
export function SelectedNote(): ReactNode {
  const report = useRun((run) => (run.stale ? null : run.report));
  const line = useSelection((selection) => selection.line);
  const notes = useMemo(() => report && notesOf(report), [report]);
  const note = notes?.get(line ?? -1);
  const name = report?.program?.values.find((value) => value.line === line)?.name;
  return note ? (
    <span className="mono">{`${name}: ${note.brief}`}</span>
  ) : (
    'Put the cursor on a line to see its value.'
  );
}
