import { type ReactNode, useState } from 'react';
import { app } from '../../state/app.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TextArea } from '../ui/fields.tsx';

function examine(text: string): void {
  if (text.trim()) openDialog(app, { kind: 'intake', files: [new File([text], 'pasted')] });
}

export function PasteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  return (
    <Dialog
      title="Paste"
      description="A SEAL object in base64, cells from a spreadsheet, a list of numbers or a script."
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={!text.trim()} onClick={() => examine(text)}>
            Continue
          </Button>
        </>
      }
    >
      <TextArea
        mono
        aria-label="Pasted text"
        rows={8}
        placeholder="XqEQBAEC…"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onPaste={(event) => {
          // Laying out megabytes of base64 in the field would stall the page.
          if (text !== '') return;
          event.preventDefault();
          examine(event.clipboardData.getData('text/plain'));
        }}
      />
    </Dialog>
  );
}
