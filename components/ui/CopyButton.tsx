import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { app } from '../../state/app.ts';
import { notify } from '../../state/notices.ts';
import { Button, type ButtonProps } from './Button.tsx';
import { copyText } from './copy.ts';

export function CopyButton({ text, children = 'Copy', ...rest }: ButtonProps & { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    if (!(await copyText(text)))
      return notify(app, 'The browser did not allow copying. Select the text and copy it by hand.', {
        tone: 'warning',
      });
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <Button icon={copied ? Check : Copy} aria-live="polite" onClick={() => void copy()} {...rest}>
      {copied ? 'Copied' : children}
    </Button>
  );
}
