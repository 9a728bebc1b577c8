import { zlibSync } from 'fflate';
import * as z from 'zod/mini';
import { fromBase64, toBase64Url } from '../bytes/base64.ts';
import { inflateZlib } from '../bytes/decompress.ts';
import { aboutSubject, badFile, damaged, guarded } from '../bytes/problems.ts';
import { encodeText } from '../bytes/text.ts';
import { concatBytes } from '../bytes/views.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import type { Files } from '../common/values.ts';
import { formatCount, formatLimit } from '../common/words.ts';
import { isSafePath } from './names.ts';
import { mayHoldKey, textHoldsKey } from './secrets.ts';
import { checkShape, checkVersion, FORMAT_VERSION, parseJson } from './versions.ts';

export interface SharedScript {
  name: string;
  text: string;
  files: Files;
}

export interface Link {
  /** With its `#`. */
  fragment: string;
  /** The files that the script names and the link lacks. `why` goes on from the name: "is too large". */
  leftOut: { name: string; why: string }[];
}

type LinkKind = 'share' | 'lesson';

const { linkCharacters, linkFileBytes, linkUnpackedBytes } = FILE_LIMITS;
const NEWLINE = 10;

const headSchema = z.object({
  name: z.string(),
  text: z.string(),
  files: z.array(z.object({ name: z.string().check(z.refine(isSafePath)), size: z.int().check(z.gte(0)) })),
});

/** Null where it would be too long. */
function pack(kind: LinkKind, payload: Uint8Array): string | null {
  if (payload.length > linkUnpackedBytes) return null;
  const fragment = `#${kind}=${FORMAT_VERSION}.${toBase64Url(zlibSync(payload, { level: 9 }))}`;
  return fragment.length <= linkCharacters ? fragment : null;
}

function packScript({ name, text, files }: SharedScript): string | null {
  const listed = [...files].map(([file, bytes]) => ({ name: file, size: bytes.length }));
  return pack(
    'share',
    concatBytes([encodeText(`${JSON.stringify({ name, text, files: listed })}\n`), ...files.values()]),
  );
}

function tooLong(what: string): Problem {
  return new Problem(
    'limit',
    `The ${what} is too long for a link of ${formatCount(linkCharacters)} characters. Send it as a file.`,
  );
}

function refuseKeys(what: string, text: string): void {
  if (textHoldsKey(text))
    throw new Problem(
      'bad-file',
      `The ${what} has what may be a key pasted into it, and a link never holds one. Take that text out.`,
    );
}

function whyLeftOut(name: string, bytes: Uint8Array): string | null {
  if (!isSafePath(name)) return 'has a name that reaches outside its folder';
  if (mayHoldKey(bytes)) return 'may hold a key, and a link never does';
  return bytes.length > linkFileBytes ? 'is too large for a link' : null;
}

/** The script and as many of the `named` files as fit, the smallest first. No other file goes into a link. */
export function makeLink({ name, text, files }: SharedScript, named: readonly string[] = []): Link {
  refuseKeys('script', text);
  const included = new Map<string, Uint8Array>();
  let fragment = packScript({ name, text, files: included });
  if (fragment === null) throw tooLong('script');
  const candidates = [...files]
    .filter(([file]) => named.includes(file))
    .toSorted((a, b) => a[1].length - b[1].length);
  const leftOut: Link['leftOut'] = [];
  for (const [file, bytes] of candidates) {
    const why = whyLeftOut(file, bytes);
    const longer =
      why === null ? packScript({ name, text, files: new Map([...included, [file, bytes]]) }) : null;
    if (longer === null) leftOut.push({ name: file, why: why ?? 'is too large for a link' });
    else included.set(file, bytes);
    fragment = longer ?? fragment;
  }
  return { fragment, leftOut };
}

export function makeLessonLink(markdown: string): string {
  refuseKeys('lesson', markdown);
  const fragment = pack('lesson', encodeText(markdown));
  if (fragment === null) throw tooLong('lesson');
  return fragment;
}

function broken(): Problem {
  return badFile(
    'is cut short or changed. Mail and chat programs break long links: copy all of it, or ask for a file.',
  );
}

function unpack(value: string): Uint8Array {
  if (value.length > linkCharacters)
    throw new Problem('limit', `has more than ${formatCount(linkCharacters)} characters.`);
  // Mail folds long lines, and a sentence's full stop or bracket is easily copied along.
  const [, version, digits = ''] =
    /^(\d{1,6})\.([\w-]*)[.,;:!?)\]>"'=]{0,8}$/.exec(value.replace(/%20|%0[AD]|\s/gi, '')) ?? [];
  if (version === undefined) throw broken();
  checkVersion(Number(version));
  const { bytes, complete } = guarded(
    () => inflateZlib(fromBase64(digits) ?? new Uint8Array(), linkUnpackedBytes),
    broken,
  );
  if (!complete) throw new Problem('limit', `unpacks to more than ${formatLimit(linkUnpackedBytes)}.`);
  return bytes;
}

/** `link` is a whole URL or its fragment. */
function readPayload<T>(kind: LinkKind, link: string, read: (payload: Uint8Array) => T): T | null {
  const fragment = link.slice(link.indexOf('#') + 1);
  if (!fragment.startsWith(`${kind}=`)) return null;
  return aboutSubject('The link', () => read(unpack(fragment.slice(kind.length + 1))));
}

function readScriptPayload(payload: Uint8Array): SharedScript {
  let offset = payload.indexOf(NEWLINE) + 1;
  const head = checkShape(headSchema, parseJson(new TextDecoder().decode(payload.subarray(0, offset))));
  if (head.files.reduce((end, { size }) => end + size, offset) !== payload.length)
    throw damaged('its files do not have their stated sizes');
  const files = new Map(head.files.map(({ name, size }) => [name, payload.slice(offset, (offset += size))]));
  return { name: head.name, text: head.text, files };
}

/** Null where it is not a link to a script. */
export function readLink(link: string): SharedScript | null {
  return readPayload('share', link, readScriptPayload);
}

/** The lesson's Markdown. Null where it is not a link to a lesson. */
export function readLessonLink(link: string): string | null {
  return readPayload('lesson', link, (payload) => new TextDecoder().decode(payload));
}
