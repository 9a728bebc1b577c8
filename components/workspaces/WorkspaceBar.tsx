import { Copy, FilePlus, FolderOpen, Link, Save, Settings2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { app, useWorkspaces } from '../../state/app.ts';
import { notifyError } from '../../state/notices.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { duplicateWorkspace, newWorkspace, refreshList, switchWorkspace } from '../../state/workspaces.ts';
import { pickFiles } from '../files/pick.ts';
import { Button } from '../ui/Button.tsx';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';
import styles from './WorkspaceBar.module.css';

const MOST_LISTED = 8;

const ACTIONS = [
  {
    label: 'Open',
    icon: FolderOpen,
    title: 'Open a workspace, a script or any other file',
    act: () => pickFiles(),
  },
  {
    label: 'Save',
    icon: Save,
    title: 'Save this workspace as a zip file',
    act: () => openDialog(app, { kind: 'save' }),
  },
  {
    label: 'Share',
    icon: Link,
    title: 'Make a link to this script',
    act: () => openDialog(app, { kind: 'share' }),
  },
];

export function WorkspaceBar(): ReactNode {
  const { id, name, list, trouble } = useWorkspaces();
  const manage = (): void => openDialog(app, { kind: 'workspaces' });

  function entries(): MenuEntry[] {
    const others = list.filter((entry) => entry.id !== id).slice(0, MOST_LISTED - 1);
    return [
      { heading: trouble ? 'Workspaces' : 'Workspaces, stored in this browser' },
      ...[{ id, name }, ...others].map((entry) => ({
        label: entry.name,
        checked: entry.id === id,
        onSelect: () =>
          void switchWorkspace(app, entry.id).catch((error: unknown) => notifyError(app, error)),
      })),
      'separator',
      {
        label: 'New workspace',
        icon: FilePlus,
        onSelect: () => void newWorkspace(app).catch((error: unknown) => notifyError(app, error)),
      },
      {
        label: 'Duplicate',
        icon: Copy,
        onSelect: () => void duplicateWorkspace(app).catch((error: unknown) => notifyError(app, error)),
      },
      {
        label: list.length > MOST_LISTED ? 'All workspaces…' : 'Rename or delete…',
        icon: Settings2,
        onSelect: manage,
      },
    ];
  }

  return (
    <div className={styles.bar}>
      <Menu label="Workspaces" className={styles.menu} items={entries} onOpen={() => void refreshList(app)}>
        <span className="sr-only">Workspace:</span>
        <span className={styles.name}>{name}</span>
      </Menu>
      {trouble && (
        <Button variant="ghost" className={styles.trouble} icon={TriangleAlert} onClick={manage}>
          <span className={styles.text}>Not stored</span>
        </Button>
      )}
      {ACTIONS.map(({ label, icon, title, act }) => (
        <Button key={label} variant="ghost" className={styles.action} icon={icon} title={title} onClick={act}>
          <span className={styles.text}>{label}</span>
        </Button>
      ))}
    </div>
  );
}
