import { Check, Download, LockOpen, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputReport } from '../../engine/report.ts';
import { resultsToCsv } from '../../formats/tables/results.ts';
import { app } from '../../state/app.ts';
import { decryptReply } from '../../state/parties.ts';
import { Button } from '../ui/Button.tsx';
import { Badge } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobButton, JobStatus, Turn } from './Turn.tsx';
import { listed, type NamedRow, Values } from './Values.tsx';

function outputRow({ name, values, expected, status }: OutputReport): NamedRow {
  const row = { name, text: listed(values ?? []) };
  if (status === 'correct')
    return {
      ...row,
      badge: (
        <Badge tone="ok" icon={Check}>
          correct
        </Badge>
      ),
    };
  if (status !== 'wrong') return { ...row, badge: <Badge>{status}</Badge> };
  return {
    ...row,
    badge: (
      <Badge tone="danger" icon={X}>
        wrong
      </Badge>
    ),
    note: expected && `Your script gives ${listed(expected)}`,
  };
}

function Results({ outputs, ownScript }: { outputs: OutputReport[]; ownScript: boolean }): ReactNode {
  const why = ownScript
    ? 'The evaluator wrote its own computation'
    : 'This page did not make the request that this answers';
  return (
    <>
      <Values label="Results" rows={outputs.map(outputRow)} />
      <p className={styles.hint}>
        {outputs.some(({ status }) => status === 'unchecked')
          ? `${why}, so there is nothing to check against. Encryption hides the data; it does not prove what was computed.`
          : 'Checked against your own script on the cleartext. In real use, nothing proves what the evaluator computed.'}
      </p>
    </>
  );
}

export function Decrypt(): ReactNode {
  const { reply, results } = useParties();
  return (
    <Turn number={3} title="The owner decrypts">
      {reply ? (
        <div className={styles.buttons}>
          <JobButton job="decrypt" icon={LockOpen} next={!results} start={() => decryptReply(app)}>
            Decrypt
          </JobButton>
          {results && (
            <Button
              icon={Download}
              onClick={() => download('results.csv', resultsToCsv(results), 'text/csv')}
            >
              Results as CSV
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
