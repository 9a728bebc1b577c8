import { Cpu, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { applyEdits, type Fix } from '../../formats/common/diagnostic.ts';
import { counted, formatScalar } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { sendReply, tryToDecrypt } from '../../state/parties.ts';
import type { RequestSummary } from '../../workers/messages.ts';
import { Button } from '../ui/Button.tsx';
import { KindBadge } from '../ui/display.tsx';
import { ComputationBox } from './ComputationBox.tsx';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobButton, JobStatus, Turn } from './Turn.tsx';
import { listed, type NamedRow, Values } from './Values.tsx';

function inputRow({ name, length, range, array }: RequestSummary['inputs'][number]): NamedRow {
  const within = range ? `, from ${formatScalar(range[0])} to ${formatScalar(range[1])}` : '';
  const size =
    array && array.shape.length > 1 ? `${array.shape.join(' × ')} values` : counted(length, 'value');
  return {
    name,
    text: <span className="muted">{size + within}</span>,
    badge: <KindBadge kind="ciphertext" />,
  };
}

function Guess(): ReactNode {
  const guess = useParties((state) => state.guess);
  return (
    <>
      <JobStatus job="guess" />
      {guess && (
        <>
          <Values
            label="Decrypted with the evaluator's own key"
            rows={guess.map(({ name, values }) => ({ name, text: listed(values ?? []) }))}
          />
          <p className={styles.hint}>
            The evaluator made a secret key of its own and decrypted with it. SEAL does not complain: it
            returns noise, different for each key.
          </p>
        </>
      )}
    </>
  );
}

function fixDraft(fix: Fix, madeFor: string): void {
  useParties.setState(({ troubles }) => ({
    draft: applyEdits(madeFor, fix.edits),
    troubles: { ...troubles, compute: null },
  }));
}

function Received({ request }: { request: RequestSummary }): ReactNode {
  const { draft, reply } = useParties();
  return (
    <>
      <p className={styles.hint}>This is all that it knows of the inputs.</p>
      <Values label="Encrypted inputs" rows={request.inputs.map(inputRow)} />
      <div className={styles.buttons}>
        <JobButton job="guess" icon={LockOpen} start={() => tryToDecrypt(app)}>
          Try to decrypt
        </JobButton>
      </div>
      <Guess />
      <div className={styles.divider}>
        <h3>Computation</h3>
        {draft === request.script ? (
          <span className={styles.hint}>As asked. Edit it to write your own.</span>
        ) : (
          <Button size="sm" variant="ghost" onClick={() => useParties.setState({ draft: request.script })}>
            Go back to what was asked
          </Button>
        )}
      </div>
      <ComputationBox
        key={request.id}
        text={draft}
        onChange={(text) => useParties.setState({ draft: text })}
      />
      <div className={styles.buttons}>
        <JobButton job="compute" icon={Cpu} next={!reply} start={() => sendReply(app)}>
          Compute and reply
        </JobButton>
      </div>
      <JobStatus job="compute" onFix={fixDraft} />
    </>
  );
}

export function Compute(): ReactNode {
  const request = useParties((state) => state.request);
  return (
    <Turn number={2} title="The evaluator computes" hasSecretKey={false}>
      {request ? (
        <Received request={request.summary} />
      ) : (
        <p className={styles.hint}>
          Waiting for a request, from the owner on this page or from a partner's file. The evaluator runs in a
          worker of its own, which is never given the secret key or the inputs.
        </p>
      )}
    </Turn>
  );
}
