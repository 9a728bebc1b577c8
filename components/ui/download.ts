import { app } from '../../state/app.ts';
import { notify } from '../../state/notices.ts';

/** Hands the data to the browser as a file. */
export function download(
  name: string,
  data: string | Uint8Array | Blob,
  type = 'application/octet-stream',
): void {
  // A Blob takes no shared memory, and ours is never shared.
  const url = URL.createObjectURL(new Blob([data as BlobPart], { type }));
  const link = Object.assign(document.createElement('a'), { href: url, download: name });
  link.click();
  if (!isSecureContext)
    notify(
      app,
      `Chrome and Edge hold back downloads from a plain-HTTP address. If ${name} is blocked, choose Keep.`,
    );
  // Some browsers read the address only once the user has picked a folder.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
