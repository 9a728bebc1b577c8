import { type ReactNode, useEffect, useState } from 'react';
import { counted } from '../../formats/common/words.ts';
import { app } from '../../state/app.ts';
import { makeShareLink, type ShareLink } from '../../state/links.ts';
import { messageOf } from '../../state/notices.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import styles from '../files/dialogs.module.css';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Callout, Loading } from '../ui/display.tsx';
import { Field, TextInput } from '../ui/fields.tsx';

/** Past this, some mail and chat programs cut a link. */
const SAFE_CHARACTERS = 2000;

function isLocal(): boolean {
  return location.protocol === 'file:' || ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
}

function hintFor({ length }: string): string {
  const cut = length > SAFE_CHARACTERS ? ' Some mail and chat programs cut a link this long.' : '';
  return `${counted(length, 'character')}.${cut}${isLocal() ? ' This address works only on this computer.' : ''}`;
}

function Carried({ link }: { link: ShareLink }): ReactNode {
  return (
    <ul aria-label="What the link carries" className={styles.list}>
      <li className={styles.entry}>
        <div>
          The script
          <span className={styles.hint}>With its comments, and the workspace's name</span>
        </div>
      </li>
      {link.carried.map(({ name, columns }) => (
        <li key={name} className={styles.entry}>
          <div>
            {name}
            <span className={styles.hint}>
              {columns
                ? `Only the ${columns.length > 1 ? 'columns' : 'column'} ${columns.map((column) => `“${column}”`).join(', ')}`
                : 'The whole file'}
            </span>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [link, setLink] = useState<ShareLink | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  useEffect(
    () => void makeShareLink(app).then(setLink, (error: unknown) => setFailure(messageOf(error))),
    [],
  );

  const footer = (
    <>
      <Button onClick={() => openDialog(app, { kind: 'save' })}>Save as a file instead</Button>
      <CopyButton variant="primary" text={link?.url ?? ''} disabled={!link}>
        Copy link
      </CopyButton>
    </>
  );
  return (
    <Dialog
      title="Share a link"
      description="Everything is in the link itself, and no server stores it. A link never carries a key."
      footer={footer}
      onClose={onClose}
    >
      <Callout tone="warning">
        Whoever has the link can read the script's numbers and its data, including those inside{' '}
        <code>encrypt(…)</code>.
      </Callout>
      {!link && !failure && <Loading>Making the link…</Loading>}
      {link && (
        <Field label="Link" hint={hintFor(link.url)}>
          <TextInput mono readOnly value={link.url} onFocus={(event) => event.target.select()} />
        </Field>
      )}
      {link && <Carried link={link} />}
      {link && link.unreadable.length > 0 && (
        <Callout tone="warning">
          Whoever opens the link cannot decrypt <strong>{link.unreadable.join(', ')}</strong>, as its keys
          stay here. To pass them on, save a file that includes the secret keys.
        </Callout>
      )}
      {link?.leftOut.map(({ name, why }) => (
        <Callout key={name}>
          Left out: <strong>{name}</strong> {why}.
        </Callout>
      ))}
      {failure && (
        <Callout tone="danger" role="alert">
          {failure}
        </Callout>
      )}
    </Dialog>
  );
}
