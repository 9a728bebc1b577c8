import { readFile, stat } from 'node:fs/promises';
import { cpus } from 'node:os';
import { compile } from '../../compiler/compile.ts';
import { costsCsv, operationsCsv } from '../../engine/bench/csv.ts';
import {
  EFFORTS,
  type OperationsPlan,
  ownSetup,
  SCHEMES,
  type Setup,
  standardSetups,
  USUAL_SETUPS,
} from '../../engine/bench/plan.ts';
import {
  type BenchEvent,
  type BenchResult,
  createResult,
  MAX_RESULT_BYTES,
  readResult,
  writeResult,
} from '../../engine/bench/results.ts';
import { runCosts } from '../../engine/bench/run-costs.ts';
import { runOperations } from '../../engine/bench/run-operations.ts';
import { decodeText } from '../../formats/bytes/text.ts';
import { reasonOf, UsageError } from '../errors.ts';
import { loadScript } from '../load.ts';
import { writeLines } from '../text.ts';
import { costsTable, operationsTables } from './tables.ts';

export interface BenchOptions {
  degree?: string[];
  scheme?: string[];
  script?: string;
  careful?: boolean;
  max: number;
  patience: number;
  baseline?: string;
  json?: boolean;
  csv?: boolean;
}

/** Of `known`, those that are asked for. */
function among<Name extends string>(
  option: string,
  asked: readonly string[],
  known: readonly Name[],
): Name[] {
  const stranger = asked.find((name) => name !== 'all' && !known.some((each) => each === name));
  if (stranger !== undefined)
    throw new UsageError(`${option} takes ${known.join(', ')} or all, and not "${stranger}".`);
  return known.filter((name) => asked.includes(name) || asked.includes('all'));
}

async function setupOf(path: string): Promise<Setup> {
  const { text, files } = await loadScript(path);
  const { program, diagnostics } = compile(text, files);
  if (!program) throw new UsageError(`${path} has no valid parameters. ${diagnostics[0]?.message ?? ''}`);
  return ownSetup(program.parameters);
}

async function planOf({ degree, scheme, script, careful }: BenchOptions): Promise<OperationsPlan> {
  const standard = standardSetups();
  const ids = among(
    '--degree',
    degree ?? (script === undefined ? USUAL_SETUPS : []),
    standard.map(({ id }) => id),
  );
  const own = script === undefined ? [] : [await setupOf(script)];
  return {
    setups: [...standard.filter(({ id }) => ids.includes(id)), ...own],
    schemes: among('--scheme', scheme ?? SCHEMES, SCHEMES),
    effort: careful ? EFFORTS.careful : EFFORTS.quick,
  };
}

async function readBaseline(path: string): Promise<BenchResult> {
  try {
    const facts = await stat(path);
    if (!facts.isFile() || facts.size > MAX_RESULT_BYTES) throw new Error('it is not a saved result');
    return readResult(path, decodeText(await readFile(path)));
  } catch (error) {
    throw new UsageError(`Cannot use ${path} as a baseline: ${reasonOf(error).replace(/\.$/, '')}.`);
  }
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${text}`);
}

function collect(result: BenchResult, event: BenchEvent): void {
  if (event.kind === 'progress')
    showProgress(`${Math.floor((100 * event.done) / event.total)}%  ${event.what}`);
  else if (event.kind === 'cost') result.costs.push(event.row);
  else result.operations.push(event.row);
}

export async function bench(kind: 'operations' | 'costs', options: BenchOptions): Promise<void> {
  if (options.max < 1) throw new UsageError('--max takes 1 or more.');
  const baseline = options.baseline === undefined ? null : await readBaseline(options.baseline);
  const result = createResult(
    `Node ${process.versions.node}, ${cpus()[0]?.model.trim() ?? process.arch}`,
    [],
    [],
  );
  const listen = (event: BenchEvent): void => collect(result, event);
  const isCosts = kind === 'costs';
  if (isCosts) await runCosts({ maxCount: options.max, patienceMs: 1000 * options.patience }, listen);
  else await runOperations(await planOf(options), listen);
  showProgress('');

  const { costs, operations } = result;
  if (options.json) process.stdout.write(writeResult(result));
  else if (options.csv)
    process.stdout.write(isCosts ? costsCsv(costs, baseline) : operationsCsv(operations, baseline));
  else
    writeLines(
      process.stdout,
      isCosts ? costsTable(costs, baseline) : operationsTables(operations, baseline),
    );
  if (costs.some(({ correct }) => !correct)) process.exitCode = 1;
}
