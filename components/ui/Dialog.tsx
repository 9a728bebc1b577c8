import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import styles from './Dialog.module.css';

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** The buttons, the main one last. */
  footer?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** Open while it is mounted. It brings Radix with it, so import it from modules that load lazily. */
export function Dialog({
  title,
  description,
  onClose,
  footer,
  wide = false,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const [filledIn, setFilledIn] = useState(false);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.overlay}>
          <Radix.Content
            className={styles.dialog}
            data-wide={wide}
            {...(!description && { 'aria-describedby': undefined })}
            onChange={() => setFilledIn(true)}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => filledIn && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
            }}
          >
            <div className={styles.head}>
              <Radix.Title className={styles.title}>{title}</Radix.Title>
              {description && <Radix.Description className="muted">{description}</Radix.Description>}
            </div>
            {children && <div className={styles.body}>{children}</div>}
            {footer && <div className={styles.footer}>{footer}</div>}
            <Button className={styles.close} variant="ghost" icon={X} aria-label="Close" onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
