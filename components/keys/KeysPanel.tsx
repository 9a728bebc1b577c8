import { Eraser, KeyRound, RefreshCw, Settings2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import { app, useKeySets, useRun, useWorkspaces } from '../../state/app.ts';
import { activeSet } from '../../state/key-sets.ts';
import { activateSet, newKeys } from '../../state/keys/actions.ts';
import { describeSet, keyRow, namesKeyPair } from '../../state/keys/rows.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import type { NamedKeySet } from '../../state/storage/model.ts';
import { storedSets } from '../../state/storage/records.ts';
import { pickFiles } from '../files/pick.ts';
import { useSecretFiles } from '../files/useSecretFiles.ts';
import { Button } from '../ui/Button.tsx';
import { Menu } from '../ui/Menu.tsx';
import { Section } from '../ui/Section.tsx';
import { KeyLine } from './KeyLine.tsx';
import styles from './keys.module.css';

function SetMenu({ active, canMake }: { active: NamedKeySet | undefined; canMake: boolean }): ReactNode {
  const sets = useKeySets((state) => state.sets).filter((set) => set.kept || set === active);
  return (
    <Menu
      label="Key sets"
      size="sm"
      align="end"
      className={styles.setMenu}
      items={() => [
        ...sets
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map((set) => ({
            label: set.name,
            hint: describeSet(set),
            checked: set === active,
            onSelect: () => activateSet(app, set),
          })),
        sets.length > 0 && 'separator',
        { label: 'New keys', icon: RefreshCw, disabled: !canMake, onSelect: () => newKeys(app) },
        { label: 'Upload keys…', icon: Upload, onSelect: () => pickFiles() },
        {
          label: 'Name and manage key sets…',
          icon: Settings2,
          onSelect: () => openDialog(app, { kind: 'key-sets' }),
        },
        {
          label: 'Forget keys…',
          icon: Eraser,
          danger: true,
          onSelect: () => openDialog(app, { kind: 'forget' }),
        },
      ]}
    >
      <span className="sr-only">Key sets:</span>
      <span className={styles.setName}>{active?.name ?? 'Key sets'}</span>
    </Menu>
  );
}

function SecretNotice(): ReactNode {
  const keyring = useKeySets();
  const inFiles = useSecretFiles().length > 0;
  const storageWorks = useWorkspaces(({ trouble }) => trouble === null || trouble === 'full');
  if (!inFiles && !keyring.sets.some((set) => set.bytes.secret)) return null;
  if (!storageWorks || !(inFiles || storedSets(keyring).some((set) => set.bytes.secret)))
    return (
      <p className={styles.secret}>
        <span>The secret key is not stored</span>
        {storageWorks && (
          <Button size="sm" variant="ghost" onClick={() => useKeySets.setState({ storesGenerated: true })}>
            Store it
          </Button>
        )}
      </p>
    );
  return (
    <p className={styles.secret} data-stored>
      <KeyRound aria-hidden />
      <span>Secret key stored here</span>
      <Button size="sm" variant="ghost" onClick={() => openDialog(app, { kind: 'forget' })}>
        Forget keys
      </Button>
    </p>
  );
}

export function KeysPanel(): ReactNode {
  const program = useRun((state) => state.analysis?.program);
  const compiled = useRun((state) => state.analysis !== null);
  const report = useRun((state) => state.report);
  const sets = useKeySets((state) => state.sets);
  const now = program ? fingerprint(program.parameters) : '';
  const active = program && !namesKeyPair(program) ? activeSet(sets, now) : undefined;
  const states = report?.program && fingerprint(report.program.parameters) === now ? report.keys : undefined;

  return (
    <Section
      title="Keys"
      actions={<SetMenu active={active} canMake={Boolean(program && !namesKeyPair(program))} />}
    >
      {program ? (
        <ul className={styles.keys}>
          {KEY_KINDS.map((kind) => (
            <KeyLine key={kind} row={keyRow(kind, program, active, states?.[kind])} />
          ))}
        </ul>
      ) : (
        <p className={styles.empty}>
          {compiled ? 'Keys are made once the parameters are valid.' : 'Reading the script…'}
        </p>
      )}
      <SecretNotice />
    </Section>
  );
}
