import type { SealKind } from '../../formats/seal/model.ts';
import { app } from '../../state/app.ts';
import { bringFiles } from '../../state/setup-dialogs.ts';

/** Asks for files, and shows what they are. No ending is ruled out: SEAL files go by every name. */
export function pickFiles(wanted?: SealKind): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: !wanted,
    hidden: true,
  });
  input.addEventListener('change', () => {
    bringFiles(app, [...(input.files ?? [])], wanted);
    input.remove();
  });
  input.addEventListener('cancel', () => input.remove());
  // Safari reports no change for an input that is not in the document.
  document.body.append(input);
  input.click();
}
