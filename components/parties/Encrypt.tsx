import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Program } from '../../compiler/program.ts';
import { app, useRun, useScript, useWorkspaces } from '../../state/app.ts';
import { sendRequest } from '../../state/parties.ts';
import { applyFix } from '../../state/run.ts';
import { routeHash } from '../../state/view.ts';
import { Callout, KindBadge } from '../ui/display.tsx';
import { Checkbox } from '../ui/fields.tsx';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobButton, JobStatus, Turn } from './Turn.tsx';
import { useSecretKey } from './use-secret-key.ts';
import { listed, type NamedRow, Values } from './Values.tsx';

function inputRows({ inputs }: Program): NamedRow[] {
  return inputs.map(({ name, values }) => ({
    name,
    text: listed(values),
    badge: <KindBadge kind="cleartext" />,
  }));
}

export function Encrypt(): ReactNode {
  const name = useWorkspaces((workspace) => workspace.name);
  const program = useRun((run) => run.analysis?.program);
  const text = useScript((script) => script.text);
  const { sent, request, reply, allRotations } = useParties();
  const hasSecretKey = useSecretKey((request ?? reply)?.summary);
  const outdated = sent !== null && sent.text !== text;
  return (
    <Turn number={1} title="The owner encrypts" hasSecretKey={hasSecretKey}>
      <p className={styles.hint}>
        The inputs of <a href={routeHash('sandbox')}>{name}</a>. They leave this side only as ciphertexts.
      </p>
      {program && program.inputs.length > 0 && <Values label="Inputs" rows={inputRows(program)} />}
      <div className={styles.hint}>
        <Checkbox
          checked={allRotations}
          onChange={(checked) => useParties.setState({ allRotations: checked })}
        >
          Send keys for every rotation, so that a partner's own computation can add across slots
        </Checkbox>
      </div>
      <div className={styles.buttons}>
        <JobButton
          job="encrypt"
          icon={Lock}
          next={outdated || (!request && !reply)}
          start={() => sendRequest(app)}
        >
          Encrypt and send
        </JobButton>
      </div>
      <JobStatus job="encrypt" onFix={(fix, text) => applyFix(app, fix, text)} />
      {outdated && <Callout tone="warning">The script has changed since this request was made.</Callout>}
      {request && !request.fromFile && hasSecretKey === false && (
        <Callout tone="warning">
          The secret key of this request is not here. Without it, no reply can be read.
        </Callout>
      )}
      {sent && sent.notes.length > 0 && (
        <Callout>
          <ul className={styles.notes}>
            {sent.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Callout>
      )}
    </Turn>
  );
}
