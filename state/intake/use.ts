import { referencedFiles } from '../../compiler/references.ts';
import { quote } from '../../compiler/syntax/print.ts';
import { freshName } from '../../editing/edits/steps-names.ts';
import { nameOf, rowsOf } from '../../editing/edits/steps-rows.ts';
import { insertStep, setOutput } from '../../editing/edits/steps.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import type { SealKind, StoredParameters } from '../../formats/seal/model.ts';
import { withFilesWorker } from '../../workers/files/client.ts';
import type { Finding, SealContents } from '../../workers/files/findings.ts';
import { attachFile, replaceFile, useFiles } from '../files.ts';
import { activeSet, blankSet, protectKeys, putSet, useKeySets } from '../key-sets.ts';
import { withUploaded } from '../keys/changes.ts';
import { KEY_FILES } from '../keys/rows.ts';
import { changeSettings, parametersOfFingerprint, settingsFor } from '../parameters/actions.ts';
import { readForm } from '../parameters/form.ts';
import { useRun } from '../run.ts';
import { editScript, useScript } from '../script.ts';
import { sameBytes } from '../storage/model.ts';
import { offerUndo } from '../undo-notice.ts';
import { openAsWorkspace } from '../workspaces.ts';
import { stemOf, stepName } from './names.ts';

type Brought = Pick<Finding, 'name' | 'bytes'>;

/** What one click does to the script is one step of undo. */
const GROUP = 'files';

export function currentParameters(): SealParameters | null {
  return useRun.getState().analysis?.program?.parameters ?? null;
}

export function examineFiles(files: File[], wanted?: SealKind): Promise<Finding[]> {
  const known = useKeySets.getState().sets.map((set) => parametersOfFingerprint(set.fingerprint));
  return withFilesWorker((worker) => worker.examine(files, { current: currentParameters(), known, wanted }));
}

export async function unlockFile({ name, bytes }: Brought, passphrase: string): Promise<File> {
  const opened = await withFilesWorker((worker) => worker.unlock(name, bytes, passphrase));
  // A File takes no shared memory, and ours is never shared.
  return new File([opened as BlobPart], name.replace(/\.locked$/, ''));
}

/** The name under which a script asks for this file, which may be in a folder there. */
export function nameIn(text: string, fileName: string): string | undefined {
  const names = referencedFiles(text);
  return names.find((name) => name === fileName) ?? names.find((name) => name.endsWith(`/${fileName}`));
}

/** `missing` and `changed` are files that the script names already. */
export function standingOf({ name, bytes }: Brought): 'new' | 'missing' | 'changed' | 'attached' | 'in-use' {
  const named = nameIn(useScript.getState().text, name);
  const held = useFiles.getState().files.get(named ?? name);
  if (named === undefined) return sameBytes(held, bytes) ? 'attached' : 'new';
  return held ? (sameBytes(held, bytes) ? 'in-use' : 'changed') : 'missing';
}

/** Gives the script the file that it names. */
export function supply({ name, bytes }: Brought): void {
  const named = nameIn(useScript.getState().text, name) ?? name;
  const old = useFiles.getState().files.get(named);
  replaceFile(named, bytes);
  if (old) offerUndo(`Replaced ${named}.`, () => replaceFile(named, old));
}

export function addStep(wish: string, expression: string, output = false): string {
  const rows = rowsOf(useScript.getState().script);
  const name = freshName(rows, [wish]);
  editScript(insertStep(rows, `${name} = ${expression}`), { group: GROUP });
  const after = rowsOf(useScript.getState().script);
  const row = after.rows.findLast((each) => nameOf(each) === name);
  if (output && row) editScript(setOutput(after, row, true), { group: GROUP });
  return name;
}

export function addColumn(file: Brought, title: string, header: string, decimal: string | null): string {
  const source = [
    quote(attachFile(file.name, file.bytes)),
    quote(header),
    ...(decimal ? [`decimal: "${decimal}"`] : []),
  ];
  return addStep(stepName(title, 'column'), `encrypt(column(${source.join(', ')}))`);
}

export function addImage({ name, bytes }: Brought): void {
  addStep(stepName(stemOf(name), 'picture'), `encrypt(image(${quote(attachFile(name, bytes))}))`);
}

/** Writes them into the script. Parameters that were chosen would move with the next edit, away from the file's. */
function holdParameters(wanted: StoredParameters): void {
  const form = readForm(useScript.getState().script, useRun.getState().analysis);
  const same = form.parameters !== null && fingerprint(form.parameters) === fingerprint(wanted);
  if (same && form.file !== null) return;
  const scale = wanted.scale ?? (same && form.written.scale === undefined ? form.parameters?.scale : null);
  changeSettings(settingsFor({ ...wanted, scale }, form.security), GROUP);
}

function adoptKeys({ keys }: SealContents, under: SealParameters): void {
  for (const [kind, bytes] of keys) {
    const active = activeSet(useKeySets.getState().sets, fingerprint(under));
    putSet(withUploaded(active, blankSet(fingerprint(under), 'Uploaded keys'), kind, bytes));
  }
}

/** A script that names its own key pair does not look at the key sets, so there the key goes into the script. */
function nameKeys({ name, bytes, keys }: Finding<SealContents>): void {
  const file = quote(attachFile(name, bytes));
  changeSettings(Object.fromEntries(keys.map(([kind]) => [KEY_FILES[kind], file])), GROUP);
}

export function adoptSealFile(found: Finding<SealContents>, length = found.value?.length ?? null): void {
  const { under, keys, value } = found;
  if (!under) return;
  holdParameters(under);
  const { written } = readForm(useScript.getState().script, null);
  const named = [written.secret_key, written.public_key, ...keys.map(([kind]) => written[KEY_FILES[kind]])];
  if (keys.length > 0 && named.some(Boolean)) nameKeys(found);
  else adoptKeys(found, under);
  if (!value) return;
  protectKeys(fingerprint(under));
  const file = quote(attachFile(found.name, found.bytes));
  addStep(
    stepName(stemOf(found.name), 'loaded'),
    `load(${file}${length === null ? '' : `, length: ${length}`})`,
    true,
  );
}

/** The files that it names go with it: those that came along, or else the open workspace's. */
export async function openScript(fileName: string, text: string, others: readonly Brought[]): Promise<void> {
  const named = new Set(referencedFiles(text));
  const files = new Map([...useFiles.getState().files].filter(([name]) => named.has(name)));
  for (const { name, bytes } of others) files.set(nameIn(text, name) ?? name, bytes);
  await openAsWorkspace({ name: stemOf(fileName), text, files, origin: 'file' });
}
