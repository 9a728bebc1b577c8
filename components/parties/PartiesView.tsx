import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { app } from '../../state/app.ts';
import { resetExchange } from '../../state/parties.ts';
import { Button } from '../ui/Button.tsx';
import { Compute } from './Compute.tsx';
import { Decrypt } from './Decrypt.tsx';
import { Encrypt } from './Encrypt.tsx';
import { Envelope } from './Envelope.tsx';
import styles from './parties.module.css';
import { useParties } from './stores.ts';

export function PartiesView(): ReactNode {
  const begun = useParties(({ request, reply }) => request !== null || reply !== null);
  return (
    <div className={styles.page}>
      <div className={styles.head}>
        <div>
          <h1>Two parties</h1>
          <p className="muted">
            One has the data and the secret key; the other computes, and sees neither. Play both here, or
            trade the two files with a partner.
          </p>
        </div>
        <Button icon={RotateCcw} disabled={!begun} onClick={() => resetExchange(app)}>
          Start again
        </Button>
      </div>
      <Encrypt />
      <Envelope kind="request" />
      <Compute />
      <Envelope kind="reply" />
      <Decrypt />
    </div>
  );
}
