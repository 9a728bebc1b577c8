import { columnsInUse, type FileRead, fileReads, loadedFiles } from '../../compiler/references.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { type Link, makeLink, type SharedScript } from '../../formats/archive/link.ts';
import { withWeightFiles } from '../../formats/onnx/recognise.ts';
import { type Selection, trimTable } from '../../formats/tables/trim.ts';
import { facts } from './sort.ts';

export interface DescribedLink extends Link {
  /** The files that travel, each with its columns. Null is the whole file. */
  carried: { name: string; columns: string[] | null }[];
  /** The ciphertexts that the script loads. Their key does not travel. */
  unreadable: string[];
}

function selectionsOf({ call, columns, categories, options: { decimal, missing } }: FileRead): Selection[] {
  const options: Omit<Selection, 'columns'> = {
    ...((decimal === '.' || decimal === ',') && { decimal }),
    ...(missing === 'skip' && { missing }),
    ...(categories && { categories }),
  };
  // A `column` in a loop reads one at a time.
  const groups =
    call?.name.toLowerCase() === 'column' ? (columns ?? []).map((name) => [name]) : [columns ?? []];
  return groups.map((group) => ({ ...options, columns: group }));
}

/** A link with only what the script reads of its files. A table that cannot be cut down to that stays behind. */
export function shareScript({ name, text, files }: SharedScript): DescribedLink {
  const { script } = parse(text);
  const reads = fileReads(script);
  const inUse = columnsInUse(reads);
  const used = withWeightFiles([...inUse.keys()], files).map((file) => ({
    name: file,
    columns: inUse.get(file) ?? null,
  }));
  const sent = new Map<string, Uint8Array>();
  const uncut: Link['leftOut'] = [];
  for (const { name: file, columns } of used) {
    const whole = files.get(file);
    if (!whole) continue;
    const selections = reads.filter((read) => read.file === file).flatMap(selectionsOf);
    const bytes = columns ? trimTable(whole, file, selections) : whole;
    if (bytes) sent.set(file, bytes);
    else uncut.push({ name: file, why: 'cannot be cut down to the columns in use' });
  }
  const { fragment, leftOut } = makeLink({ name, text, files: sent }, [...sent.keys()]);
  for (const left of leftOut) sent.delete(left.name);
  const unreadable = loadedFiles(script).filter((file) => {
    const bytes = files.get(file);
    return bytes && facts(file, bytes).look !== 'plaintext';
  });
  return {
    fragment,
    leftOut: [...uncut, ...leftOut],
    carried: used.filter((file) => sent.has(file.name)),
    unreadable,
  };
}
