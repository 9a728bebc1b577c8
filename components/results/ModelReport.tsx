import { CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Program } from '../../compiler/program.ts';
import { type BatchLabels, labelsOf, trafficOf } from '../../engine/batch.ts';
import type { BatchReport, OutputReport } from '../../engine/report.ts';
import { formatBytes, formatMs } from '../../formats/common/units.ts';
import { counted, formatCount, listed } from '../../formats/common/words.ts';
import { Facts } from '../ui/display.tsx';
import styles from './ModelReport.module.css';

interface ModelReportProps {
  output: OutputReport;
  batch: BatchReport;
  program: Program;
}

const SHOWN_LABELS = 20;
const LISTED_ROWS = 5;
const LISTED_LABELS = 10;

/** Data is often sorted by class, and then the first labels say little. The commonest comes first. */
function tallyOf(labels: readonly string[]): string {
  const counts = [...Map.groupBy(labels, (label) => label)].toSorted(([, a], [, b]) => b.length - a.length);
  return listed(
    counts.map(([label, rows]) => `${formatCount(rows.length)} got ${label}`),
    'and',
    LISTED_LABELS,
  );
}

function Agreement({
  labels: { decrypted, expected },
  isLargest,
  classes,
}: {
  labels: BatchLabels;
  isLargest: boolean;
  classes: BatchReport['classes'];
}): ReactNode {
  const rows = decrypted.length;
  const others = [...decrypted.keys()].filter((row) => decrypted[row] !== expected[row]);
  const nameOf = (label: number | undefined): string => classes?.[label ?? -1] ?? String(label);
  const Icon = others.length > 0 ? TriangleAlert : CircleCheck;
  return (
    <>
      <p className={styles.agreement} data-tone={others.length > 0 ? 'warning' : 'ok'}>
        <Icon aria-hidden />
        <span>
          <b>
            {formatCount(rows - others.length)} of {counted(rows, 'row')}
          </b>{' '}
          got the cleartext model’s label.
          {others.length > 0 &&
            ` Not ${others.length > 1 ? 'rows' : 'row'} ${listed(others.map(String), 'and', LISTED_ROWS)}.`}
        </span>
      </p>
      <div>
        <small>
          labels{isLargest && `: the ${classes ? 'class' : 'column'} of each row’s largest value`}
        </small>
        <ol aria-label="Labels" className={styles.labels}>
          {decrypted.slice(0, SHOWN_LABELS).map((label, row) => (
            <li key={row} title={`row ${row}`} data-differs={label !== expected[row]}>
              {nameOf(label)}
              {label !== expected[row] && ` ≠ ${nameOf(expected[row])}`}
            </li>
          ))}
          {rows > SHOWN_LABELS && <li>…</li>}
        </ol>
        {rows > SHOWN_LABELS && <small>Of all rows, {tallyOf(decrypted.map(nameOf))}.</small>}
      </div>
    </>
  );
}

/** What a batch got from a model, and what two parties would pay for it. */
export function ModelReport({ output, batch, program }: ModelReportProps): ReactNode {
  const { rows, msPerRow, equalLabels, classes } = batch;
  const labels = useMemo(
    () => (equalLabels === null ? null : labelsOf(output, rows)),
    [output, rows, equalLabels],
  );
  const { request, keys, reply } = useMemo(() => trafficOf(program), [program]);
  const size = (bytes: number): ReactNode => (
    <span title="As an exported JavaScript client and its server send it">{formatBytes(bytes)}</span>
  );
  return (
    <div role="group" aria-label={`The model's run for ${output.name}`} className={styles.report}>
      {labels && (
        <Agreement labels={labels} classes={classes} isLargest={(output.values?.length ?? 0) > rows} />
      )}
      <Facts
        facts={[
          ['time a row', formatMs(msPerRow)],
          ['request', size(request)],
          ['keys, sent once', keys > 0 ? size(keys) : 'none'],
          ['reply', size(reply)],
        ]}
      />
    </div>
  );
}
