import { archiveKind } from '../../formats/archive/archive.ts';
import { isLocked } from '../../formats/archive/lock.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import type { SealParameters } from '../../formats/parameters/model.ts';
import { describeFile } from '../../formats/seal/describe.ts';
import { readParameters } from '../../formats/seal/read.ts';
import { UsageError } from '../errors.ts';
import { readWhole } from '../read.ts';
import { writeLines } from '../text.ts';
import { describeArchive } from './archives.ts';
import { describeData } from './data.ts';
import { type Finding, findingJson, findingLines } from './findings.ts';

interface Given {
  path: string;
  parameters: SealParameters;
}

type Failure = Problem | UsageError;

function failure(error: unknown): Failure {
  if (error instanceof Problem || error instanceof UsageError) return error;
  throw error;
}

function parametersIn(path: string, bytes: Uint8Array | Failure): Given[] {
  try {
    return bytes instanceof Uint8Array ? [{ path, parameters: readParameters(path, bytes) }] : [];
  } catch (error) {
    failure(error);
    return [];
  }
}

/** Under the first parameters that the file fits, or else under the first of all. */
function describeSeal(path: string, bytes: Uint8Array, given: Given[]): Finding {
  const tries = given.map((under) => ({
    file: describeFile(path, bytes, under.parameters),
    under: under.path,
  }));
  const best = tries.find(({ file }) => file.objects.every(({ fits }) => fits)) ?? tries[0];
  return { path, ...(best ?? { file: describeFile(path, bytes), under: null }) };
}

async function examine(path: string, bytes: Uint8Array | Failure, given: Given[]): Promise<Finding> {
  if (!(bytes instanceof Uint8Array)) return { path, error: bytes };
  try {
    if (isLocked(bytes)) return { path, format: 'locked', about: ['a file locked with a passphrase'] };
    const data = await describeData(path, bytes);
    if (data) return data;
    const format = archiveKind(bytes);
    return format
      ? { path, format, about: describeArchive(path, bytes, format) }
      : describeSeal(path, bytes, given);
  } catch (error) {
    return { path, error: failure(error) };
  }
}

export async function inspect(paths: string[], json: boolean): Promise<void> {
  const files = new Map<string, Uint8Array | Failure>();
  for (const path of new Set(paths)) files.set(path, await readWhole(path).catch(failure));
  const all = [...files].flatMap(([path, bytes]) => parametersIn(path, bytes));
  const given = [...Map.groupBy(all, ({ parameters }) => fingerprint(parameters)).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  const findings = await Promise.all([...files].map(([path, bytes]) => examine(path, bytes, given)));
  const errors = findings.flatMap((finding) => ('error' in finding ? [finding.error] : []));
  process.exitCode = errors.some((error) => error instanceof UsageError) ? 2 : Math.min(1, errors.length);
  if (json) process.stdout.write(`${JSON.stringify(findings.map(findingJson))}\n`);
  else
    for (const finding of findings)
      writeLines('error' in finding ? process.stderr : process.stdout, findingLines(finding));
}
