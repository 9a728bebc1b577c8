import { Eraser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listed } from '../../formats/common/words.ts';
import { app, useKeySets } from '../../state/app.ts';
import { forgetKeys } from '../../state/forgetting.ts';
import styles from '../files/dialogs.module.css';
import { TaskDialog } from '../files/TaskDialog.tsx';
import { useSecretFiles } from '../files/useSecretFiles.ts';
import { Callout } from '../ui/display.tsx';
import { Checkbox } from '../ui/fields.tsx';

export function ForgetDialog({ onClose }: { onClose: () => void }): ReactNode {
  const sets = useKeySets((state) => state.sets);
  const going = [
    ...sets.map((set) => `the key set “${set.name}”`),
    ...useSecretFiles().map((name) => `the file ${name}`),
  ];
  const [everywhere, setEverywhere] = useState(true);
  return (
    <TaskDialog
      title="Forget keys"
      description="Removes keys from this browser's storage and from the page's memory. Scripts and data stay."
      action={{ label: 'Forget keys', icon: Eraser, danger: true }}
      work={() => forgetKeys(app, everywhere)}
      onClose={onClose}
    >
      {going.length > 0 && (
        <p style={{ overflowWrap: 'anywhere' }}>In this workspace, that is {listed(going)}.</p>
      )}
      <Checkbox checked={everywhere} onChange={setEverywhere}>
        In all my other workspaces too
        <span className={styles.hint}>The choice for a shared computer.</span>
      </Checkbox>
      <Callout tone="warning">
        What was encrypted under these keys can then be read only with a secret key that you downloaded.
      </Callout>
    </TaskDialog>
  );
}
