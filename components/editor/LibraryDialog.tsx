import type { ReactNode } from 'react';
import { findCallable } from '../../editing/assist/help.ts';
import { libraryText } from '../../editing/assist/library.ts';
import { BlockSource } from '../steps/Source.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './LibraryDialog.module.css';

export function LibraryDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  return (
    <Dialog
      wide
      title={`${name}, from the library`}
      description={findCallable(name)?.help}
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <div className={styles.text}>
        <BlockSource text={libraryText(name) ?? ''} mostLines={Infinity} />
      </div>
      <p className="muted">To change it, define a function of this name in your script.</p>
    </Dialog>
  );
}
