import { referencedFiles } from '../../compiler/references.ts';
import { quote } from '../../compiler/syntax/print.ts';
import { freshName } from '../../editing/edits/steps-names.ts';
import { nameOf, rowsOf } from '../../editing/edits/steps-rows.ts';
import { insertStep, setOutput } from '../../editing/edits/steps.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import type { SealKind, StoredParameters } from '../../formats/seal/model.ts';
import type { SheetPreview } from '../../formats/tables/preview.ts';
import type { TableOptions } from '../../formats/tables/values.ts';
import type { Finding, SealContents } from '../../workers/files/findings.ts';
import { attachFile, replaceFile } from '../files.ts';
import { protectKeys } from '../key-sets.ts';
import { KEY_FILES } from '../keys/rows.ts';
import { uploadKey } from '../keys/upload.ts';
import { namedFiles } from '../named-files.ts';
import { changeSettings, parametersOfFingerprint, settingsFor } from '../parameters/actions.ts';
import { readForm } from '../parameters/form.ts';
import { editScript } from '../script.ts';
import type { State } from '../state.ts';
import { sameBytes } from '../storage/model.ts';
import { offerUndo } from '../undo-notice.ts';
import { showSee } from '../view.ts';
import { openAsWorkspace } from '../workspaces.ts';
import { stemOf, stepName } from './names.ts';
import { arrayCall, numericColumns, tableCall } from './samples.ts';

type Brought = Pick<Finding, 'name' | 'bytes'>;

/** What one click does to the script is one step of undo. */
const GROUP = 'files';

export function currentParameters(state: State): SealParameters | null {
  return state.run.getState().analysis?.program?.parameters ?? null;
}

export function examineFiles(state: State, files: File[], wanted?: SealKind): Promise<Finding[]> {
  const known = state.keySets.getState().sets.map((set) => parametersOfFingerprint(set.fingerprint));
  return state.workers.files((worker) =>
    worker.examine(files, { current: currentParameters(state), known, wanted }),
  );
}

export async function unlockFile(state: State, { name, bytes }: Brought, passphrase: string): Promise<File> {
  const opened = await state.workers.files((worker) => worker.unlock(name, bytes, passphrase));
  // A File takes no shared memory, and ours is never shared.
  return new File([opened as BlobPart], name.replace(/\.locked$/, ''));
}

/** The name under which a script asks for this file, which may be in a folder there. */
export function nameIn(text: string, fileName: string): string | undefined {
  // PyTorch names the file of a model's weights after the model.
  const names = referencedFiles(text).flatMap((name) =>
    /\.onnx$/i.test(name) ? [name, `${name}.data`] : [name],
  );
  return names.find((name) => name === fileName) ?? names.find((name) => name.endsWith(`/${fileName}`));
}

/** `missing` and `changed` are files that the script names already. */
export function standingOf(
  state: State,
  { name, bytes }: Brought,
): 'new' | 'missing' | 'changed' | 'attached' | 'in-use' {
  const named = nameIn(state.script.getState().text, name);
  const held = state.files.getState().files.get(named ?? name);
  if (named === undefined) return sameBytes(held, bytes) ? 'attached' : 'new';
  return held ? (sameBytes(held, bytes) ? 'in-use' : 'changed') : 'missing';
}

/** Gives the script the file that it names. */
export function supply(state: State, { name, bytes }: Brought): void {
  const named = nameIn(state.script.getState().text, name) ?? name;
  const old = state.files.getState().files.get(named);
  replaceFile(state, named, bytes);
  if (old) offerUndo(state, `Replaced ${named}.`, () => replaceFile(state, named, old));
}

export function addStep(state: State, wish: string, expression: string, output = false): string {
  const rows = rowsOf(state.script.getState().script);
  const name = freshName(rows.rows.map(nameOf), [wish]);
  editScript(state, insertStep(rows, `${name} = ${expression}`), { group: GROUP });
  const after = rowsOf(state.script.getState().script);
  const row = after.rows.findLast((each) => nameOf(each) === name);
  if (output && row) editScript(state, setOutput(after, row, true), { group: GROUP });
  return name;
}

export function addColumn(
  state: State,
  file: Brought,
  title: string,
  header: string,
  { categories, ...options }: TableOptions,
  isSecret = true,
): string {
  const source = [
    quote(attachFile(state, file.name, file.bytes)),
    quote(header),
    ...Object.entries(options).map(([name, value]) => `${name}: "${value}"`),
    ...(categories ? [`categories: [${categories.map(quote).join(', ')}]`] : []),
  ];
  const read = `column(${source.join(', ')})`;
  return addStep(state, stepName(title, 'column'), isSecret ? `encrypt(${read})` : read);
}

/** All its columns of numbers. A table with no header has no `sheet`. */
export function addTable(state: State, { name, bytes }: Brought, sheet?: SheetPreview): string {
  const file = attachFile(state, name, bytes);
  const read = sheet ? tableCall(file, sheet, numericColumns(sheet)) : `table(${quote(file)})`;
  return addStep(state, stepName(stemOf(name), 'data'), `encrypt(${read})`);
}

export function addArray(state: State, { name, bytes }: Brought, member: string | null): string {
  const read = arrayCall(attachFile(state, name, bytes), member);
  return addStep(state, stepName(member ?? stemOf(name), 'data'), `encrypt(${read})`);
}

export function addImage(state: State, { name, bytes }: Brought): void {
  addStep(
    state,
    stepName(stemOf(name), 'picture'),
    `encrypt(image(${quote(attachFile(state, name, bytes))}))`,
  );
}

/** Writes them into the script. Parameters that were chosen would move with the next edit, away from the file's. */
function holdParameters(state: State, wanted: StoredParameters): void {
  const form = readForm(state.script.getState().script, state.run.getState().analysis);
  const same = form.parameters !== null && fingerprint(form.parameters) === fingerprint(wanted);
  if (same && form.file !== null) return;
  const scale = wanted.scale ?? (same && form.written.scale === undefined ? form.parameters?.scale : null);
  changeSettings(state, settingsFor({ ...wanted, scale }, form.security), GROUP);
}

/** A script that names its own key pair does not look at the key sets, so there the key goes into the script. */
function nameKeys(state: State, { name, bytes, keys }: Finding<SealContents>): void {
  const file = quote(attachFile(state, name, bytes));
  changeSettings(state, Object.fromEntries(keys.map(([kind]) => [KEY_FILES[kind], file])), GROUP);
}

export async function adoptSealFile(
  state: State,
  found: Finding<SealContents>,
  length = found.value?.length ?? null,
): Promise<void> {
  const { under, keys, value } = found;
  if (!under) return;
  holdParameters(state, under);
  const { written } = readForm(state.script.getState().script, null);
  const named = [written.secret_key, written.public_key, ...keys.map(([kind]) => written[KEY_FILES[kind]])];
  if (keys.length > 0 && named.some(Boolean)) nameKeys(state, found);
  else for (const key of keys) await uploadKey(state, under, key);
  if (!value) return;
  protectKeys(state, fingerprint(under));
  const file = quote(attachFile(state, found.name, found.bytes));
  addStep(
    state,
    stepName(stemOf(found.name), 'loaded'),
    `load(${file}${length === null ? '' : `, length: ${length}`})`,
    true,
  );
}

/** The files that it names go with it: those that came along, or else the open workspace's. */
export async function openScript(
  state: State,
  fileName: string,
  text: string,
  others: readonly Brought[],
): Promise<void> {
  const files = new Map(namedFiles(state, text));
  for (const { name, bytes } of others) files.set(nameIn(text, name) ?? name, bytes);
  await openAsWorkspace(state, { name: stemOf(fileName), text, files, origin: 'file' });
}

/** The user has asked for the answer, so it runs however heavy it is. */
export async function runModel(...opening: Parameters<typeof openScript>): Promise<void> {
  const [state] = opening;
  await openScript(...opening);
  showSee(state, 'result');
  void state.runner.run();
}
