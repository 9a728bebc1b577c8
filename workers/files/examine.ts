import { printList } from '../../compiler/syntax/print.ts';
import { isLocked } from '../../formats/archive/lock.ts';
import { isSafePath, safeFileName } from '../../formats/archive/names.ts';
import { readWorkspace } from '../../formats/archive/workspace.ts';
import { decodeText } from '../../formats/bytes/text.ts';
import { looksLikeZip } from '../../formats/bytes/zip.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import { FILE_LIMITS } from '../../formats/common/file-limits.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Files, Scalar } from '../../formats/common/values.ts';
import { formatCount, formatLimit } from '../../formats/common/words.ts';
import { describeArrays } from '../../formats/numpy/array.ts';
import { withWeightFiles } from '../../formats/onnx/recognise.ts';
import { readImage } from '../../formats/pictures/image.ts';
import { describeFile, looksLikeSeal } from '../../formats/seal/describe.ts';
import type { FileDescription } from '../../formats/seal/model.ts';
import { isLabel } from '../../formats/tables/heading.ts';
import { parseNumbers } from '../../formats/tables/list.ts';
import { previewTable } from '../../formats/tables/preview.ts';
import { readTable } from '../../formats/tables/table.ts';
import type { Contents, Finding, Surroundings } from './findings.ts';
import { examineSeal, parametersIn } from './seal-files.ts';
import { SNIFFED_BYTES, type Sort, sortOf } from './sort.ts';

/** What text from the clipboard is called, until it is known what it is. */
const PASTED = 'pasted';

function readText(name: string, bytes: Uint8Array): string {
  const limit = LIMITS.scriptCharacters;
  const text = bytes.length > 4 * limit ? null : decodeText(bytes);
  if (text !== null && text.length <= limit) return text;
  throw new Problem(
    'limit',
    `"${name}" has more than ${formatCount(limit)} characters, the limit for a script.`,
  );
}

function attempt<Result>(read: () => Result): Result | Problem {
  try {
    return read();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

function listIn(name: string, bytes: Uint8Array, isText: boolean): Scalar[] {
  if (!isText)
    throw new Problem('bad-data', `"${name}" has no header row. Add a first row that names the columns.`);
  const values = parseNumbers(readText(name, bytes));
  if (values.length === 0) throw new Problem('bad-data', `"${name}" holds no numbers.`);
  return values;
}

/** Numbers with no header: a list to write into the script, a table with a shape, or either. */
function numbersIn(name: string, bytes: Uint8Array, isText: boolean): Contents {
  const list = attempt(() => listIn(name, bytes, isText));
  const table = attempt(() => readTable(bytes, name));
  const [rows = 0, columns = 0] = table instanceof Problem ? [] : table.shape;
  const count = rows * columns;
  if (list instanceof Problem) {
    if (rows < 2) throw list;
    return { kind: 'numbers', count, list: null, grid: [rows, columns] };
  }
  const isGrid = rows > 1 && columns > 1 && count === list.length;
  return {
    kind: 'numbers',
    count: list.length,
    list: printList(list),
    grid: isGrid ? [rows, columns] : null,
  };
}

function examineTable(name: string, bytes: Uint8Array): Contents {
  const isText = !looksLikeZip(bytes) && bytes.length <= LIMITS.scriptCharacters;
  if (isText && /^[\d\s.,;eE+\-−[\]]+$/.test(decodeText(bytes))) return numbersIn(name, bytes, isText);
  const sheets = previewTable(name, bytes, 6);
  const titled = sheets.some(({ columns }) => columns.some(({ title }) => isLabel(title)));
  if (!titled) return numbersIn(name, bytes, isText);
  const holdsDigits = sheets.some(({ columns }) =>
    columns.some(({ cells, numbers }) => numbers ?? /\d/.test(cells.join())),
  );
  if (holdsDigits) return { kind: 'table', sheets };
  throw new Problem(
    'bad-file',
    `"${name}" is none of the things that Ringside reads: a SEAL file, a table of numbers, a NumPy array, an ONNX model, a PNG picture, a script or a workspace.`,
  );
}

function examineOther(sort: Exclude<Sort, 'seal' | 'model'>, name: string, bytes: Uint8Array): Contents {
  switch (sort) {
    case 'table':
      return examineTable(name, bytes);
    case 'arrays':
      return { kind: sort, arrays: describeArrays(bytes, name) };
    case 'image': {
      const { width, height } = readImage(name, bytes);
      return { kind: sort, width, height };
    }
    case 'script':
    case 'lesson':
      return { kind: sort, text: readText(name, bytes) };
    case 'workspace': {
      const { name: title, files, keySets, locked } = readWorkspace(name, bytes);
      return { kind: sort, title, files: files.size, keySets: keySets.length, locked };
    }
    default:
      return { kind: sort };
  }
}

/** A file that is too large is refused by its size and its first bytes, before it is read. */
async function readWithinLimit(file: File): Promise<Uint8Array> {
  const opening = new Uint8Array(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  const [limit, what] = looksLikeZip(opening)
    ? [FILE_LIMITS.archiveUnpackedBytes, 'a zip file']
    : looksLikeSeal(opening) || isLocked(opening)
      ? [LIMITS.sealFileBytes, 'a SEAL file']
      : [LIMITS.dataFileBytes, 'a data file'];
  if (file.size <= limit) return new Uint8Array(await file.arrayBuffer());
  throw new Problem(
    'limit',
    `"${file.name}" has ${formatCount(file.size)} bytes, and ${what} may have ${formatLimit(limit)}.`,
  );
}

function failure(name: string, error: unknown): Contents {
  if (error instanceof Problem) return { kind: 'bad', message: error.message };
  const cause = error instanceof Error ? error.message : String(error);
  return {
    kind: 'bad',
    message: `"${name}" could not be read. It may be a folder, or have been moved. (${cause})`,
  };
}

function nameFor(given: string, sort: Sort): string {
  if (given === PASTED && (sort === 'seal' || sort === 'table'))
    return `${PASTED}.${sort === 'seal' ? 'seal' : 'tsv'}`;
  return isSafePath(given) ? given : safeFileName(given);
}

type Read =
  | Finding
  | { kind: 'unexamined'; name: string; size: number; bytes: Uint8Array; description: FileDescription };

async function contentsOf(file: File, bytes: Uint8Array, together: Files): Promise<Read> {
  const others = [...together.keys()].filter((name) => name !== file.name);
  const isWeights = withWeightFiles(others, together).includes(file.name);
  const sort = isWeights ? 'weights' : sortOf(file.name, bytes);
  const common = { name: nameFor(file.name, sort), size: file.size, bytes };
  if (sort === 'seal')
    return { ...common, kind: 'unexamined', description: describeFile(common.name, bytes) };
  if (sort !== 'model') return { ...common, ...examineOther(sort, common.name, bytes) };
  const { describeModel } = await import('../../compiler/front/models/describe.ts');
  return { ...common, kind: sort, model: describeModel(bytes, common.name, together) };
}

async function readAll(files: File[]): Promise<Read[]> {
  const failed = ({ name, size }: File, error: unknown): Finding => ({
    name,
    size,
    bytes: new Uint8Array(),
    ...failure(name, error),
  });
  const loaded: [File, Uint8Array | Finding][] = [];
  for (const file of files)
    loaded.push([file, await readWithinLimit(file).catch((error: unknown) => failed(file, error))]);
  const together = new Map(
    loaded.flatMap(([{ name }, bytes]) => (bytes instanceof Uint8Array ? [[name, bytes]] : [])),
  );
  return Promise.all(
    loaded.map(async ([file, bytes]) =>
      bytes instanceof Uint8Array
        ? contentsOf(file, bytes, together).catch((error: unknown) => failed(file, error))
        : bytes,
    ),
  );
}

/** Says what each file is. Files that come together help to explain each other. It never rejects. */
export async function examine(files: File[], surroundings: Surroundings): Promise<Finding[]> {
  const all = await readAll(files);
  const descriptions = all.flatMap((each) => (each.kind === 'unexamined' ? [each.description] : []));
  const brought = descriptions.flatMap((description) => parametersIn(description, true));
  const known = [
    ...surroundings.known,
    ...descriptions.flatMap((description) => parametersIn(description, false)),
  ];
  return all.map((each) => {
    if (each.kind !== 'unexamined') return each;
    const { name, size, bytes } = each;
    try {
      return { name, size, bytes, ...examineSeal(name, bytes, brought, { ...surroundings, known }) };
    } catch (error) {
      return { name, size, bytes: new Uint8Array(), ...failure(name, error) };
    }
  });
}
