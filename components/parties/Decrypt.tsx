import { Check, Download, LockOpen, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { shownToError } from '../../engine/checks/accuracy.ts';
import { KEEP_RESULTS_PRIVATE } from '../../engine/exchange/secrecy.ts';
import type { OutputReport } from '../../engine/report.ts';
import { roughly } from '../../formats/common/words.ts';
import { hasAxes } from '../../formats/tables/results.ts';
import { app } from '../../state/app.ts';
import { decryptReply } from '../../state/parties.ts';
import { downloadResults } from '../results/download-results.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout } from '../ui/display.tsx';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobButton, JobStatus, Turn } from './Turn.tsx';
import { useSecretKey } from './use-secret-key.ts';
import { ellipsisFor, listed, MOST_VALUES, type NamedRow, Values } from './Values.tsx';

const VERDICTS = { correct: { tone: 'ok', icon: Check }, wrong: { tone: 'danger', icon: X } } as const;

function errorNote({ maxError, tolerance, values, differing }: OutputReport): string {
  if (maxError === null) return '';
  if (maxError === 0 && typeof values?.[0] === 'bigint') return 'Exact.';
  const marked = differing.length > 0 ? ` Values that differ: ${differing.length} of ${values?.length}.` : '';
  return `Largest error ${roughly(maxError)}${tolerance > 0 ? `, of ${roughly(tolerance)} allowed` : ''}.${marked}`;
}

function shapeNote({ shape, revealed }: OutputReport): string {
  const size = shape.length > 1 ? `${shape.join(' × ')} values.` : '';
  const labels = revealed.map(({ label }) => label).join(', ');
  return labels ? `${size} Computed here from ${labels}, which the reply holds.`.trim() : size;
}

/** Each value to the digits that its own error leaves, and marked where it differs. */
function Decrypted({ output: { values, expected, differing } }: { output: OutputReport }): ReactNode {
  const shown = (values ?? []).slice(0, MOST_VALUES).map((value, at) => {
    const wanted = expected?.[at];
    const text = shownToError(value, wanted === undefined ? null : Math.abs(Number(value) - Number(wanted)));
    return (
      <Fragment key={at}>
        {at > 0 && ', '}
        {differing.includes(at) ? <mark title={`Should be ${wanted}`}>{text}</mark> : text}
      </Fragment>
    );
  });
  return [shown, ellipsisFor(values ?? [])];
}

function outputRow(output: OutputReport): NamedRow {
  const { name, expected, status } = output;
  const look = status === 'correct' || status === 'wrong' ? VERDICTS[status] : {};
  const instead = status === 'wrong' && expected ? ` Your script gives ${listed(expected)}` : '';
  return {
    name,
    text: <Decrypted output={output} />,
    badge: <Badge {...look}>{status}</Badge>,
    note: [shapeNote(output), errorNote(output) + instead].filter(Boolean).join(' '),
  };
}

function Results({ outputs, ownScript }: { outputs: OutputReport[]; ownScript: boolean }): ReactNode {
  const why = ownScript
    ? 'The evaluator wrote its own computation'
    : 'This page does not remember the request that this answers';
  return (
    <>
      <Values label="Results" rows={outputs.map(outputRow)} />
      <p className={styles.hint}>
        {outputs.some(({ status }) => status === 'unchecked')
          ? `${why}, so there is nothing to check against. Encryption hides the data; it does not prove what was computed.`
          : 'Checked against your own script on the cleartext. In real use, nothing proves what the evaluator computed.'}
      </p>
      <Callout tone="secret">{KEEP_RESULTS_PRIVATE}</Callout>
    </>
  );
}

export function Decrypt(): ReactNode {
  const { request, reply, results } = useParties();
  const hasSecretKey = useSecretKey((reply ?? request)?.summary);
  return (
    <Turn number={3} title="The owner decrypts" hasSecretKey={hasSecretKey}>
      {reply ? (
        <div className={styles.buttons}>
          <JobButton job="decrypt" icon={LockOpen} next={!results} start={() => decryptReply(app)}>
            Decrypt
          </JobButton>
          {results && (
            <Button icon={Download} onClick={() => downloadResults(results, 'csv')}>
              Results as CSV
            </Button>
          )}
          {results && hasAxes(results) && (
            <Button icon={Download} onClick={() => downloadResults(results, 'npz')}>
              As .npz
            </Button>
          )}
        </div>
      ) : (
        <p className={styles.hint}>
          Waiting for a reply, from the evaluator on this page or from a partner's file.
        </p>
      )}
      <JobStatus job="decrypt" />
      {reply && results && <Results outputs={results} ownScript={reply.summary.ownScript} />}
    </Turn>
  );
}
