import type { SealKind } from '../../formats/seal/model.ts';
import { app } from '../../state/app.ts';
import { openDialog } from '../../state/setup-dialogs.ts';

/** Asks for files, and shows what they are. No ending is ruled out: SEAL files go by every name. */
export function pickFiles(wanted?: SealKind): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: !wanted,
    hidden: true,
  });
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) openDialog(app, { kind: 'intake', files, wanted });
    input.remove();
  });
  input.addEventListener('cancel', () => input.remove());
  // Safari reports no change for an input that is not in the document.
  document.body.append(input);
  input.click();
}
