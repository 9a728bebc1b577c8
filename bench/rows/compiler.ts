import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from '../../scripts/lib/dependencies.js';
import { insist, median, timeLine } from '../measure.ts';
import type { Outcome } from '../once.ts';
import type { Row } from '../row.ts';
import { momentsScript } from '../tasks.ts';
import { noise, rowsOf } from '../tensors.ts';

/** Version 0.1.0, whose compiler knew only vectors. */
const RELEASE = 'ae2dcc0';
const FOLDER = join(ROOT, '.cache/bench');
const MOST_BYTES = 1e9;

function releasedCompiler(): string {
  const folder = join(FOLDER, RELEASE);
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    const input = execFileSync('git', ['archive', RELEASE, 'language', 'package.json', 'package-lock.json'], {
      cwd: ROOT,
      maxBuffer: Infinity,
    });
    execFileSync('tar', ['x'], { cwd: folder, input });
    npm('ci --prefix . --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error', folder);
  }
  return join(folder, 'language/compile.ts');
}

function once(action: 'compile' | 'run', module: string, lines: string[]): Outcome {
  const script = join(FOLDER, 'script.he');
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(script, lines.join('\n'));
  const program = join(import.meta.dirname, '../once.ts');
  return JSON.parse(
    execFileSync(process.execPath, [program, action, module, script], { encoding: 'utf8' }),
  ) as Outcome;
}

function thrice(action: 'compile' | 'run', module: string, lines: string[]): Outcome {
  const all = [0, 1, 2].map(() => once(action, join(ROOT, module), lines));
  return {
    ms: median(all.map(({ ms }) => ms)),
    peakBytes: Math.max(...all.map(({ peakBytes }) => peakBytes)),
    succeeded: all.every(({ succeeded }) => succeeded),
  };
}

function network(): string[] {
  const layer = (rows: number, columns: number): string =>
    JSON.stringify(
      rowsOf(noise([rows, columns], rows)).map((row) =>
        row.map((value) => Number(((4 * value) / columns).toFixed(4))),
      ),
    );
  return [
    `A = ${layer(512, 784)}`,
    `B = ${layer(128, 512)}`,
    `C = ${layer(10, 128)}`,
    `x = encrypt(${JSON.stringify(noise([784], 1).values)}, range: [-1, 1])`,
    'y = matvec(C, matvec(B, matvec(A, x)^2)^2)',
    'output y',
  ];
}

export const compiling: Row = () => {
  const released = releasedCompiler();
  const input = 'x = encrypt([0.5, -0.25], range: [-1, 1])';
  const relus = [input, ...Array<string>(50).fill('x = relu(x - 0.01)'), 'output x'];
  const polynomial = [input, `y = polyval(${JSON.stringify(noise([4096], 2).values)}, x)`, 'output y'];
  const cases = [
    { what: 'Compiling a 784-512-128-10 network', lines: network(), compiles: true, goal: 0.2 },
    { what: 'Refusing 50 `relu`s', lines: relus, compiles: false, goal: 0.1 },
    { what: 'Refusing a 4096-term `polyval`', lines: polynomial, compiles: false, goal: 0.1 },
  ];
  return Promise.resolve(
    cases.map(({ what, lines, compiles, goal }) => {
      const [now, before] = [
        thrice('compile', 'compiler/compile.ts', lines),
        once('compile', released, lines),
      ];
      insist(now.succeeded === compiles && before.succeeded === compiles, `both compilers agree: ${what}`);
      return timeLine(what, [now.ms, before.ms], 'v0.1.0', goal);
    }),
  );
};

export const million: Row = () => {
  const run = (count: number): Outcome =>
    thrice('run', 'engine/engine.ts', ['precision: 1e-3', ...momentsScript(count)]);
  const [large, small] = [run(1_000_000), run(100_000)];
  insist(large.succeeded && small.succeeded, 'the means and variances are right');
  const line = timeLine('Mean, variance, 1,000,000 values', [large.ms, small.ms], '100,000:', 11);
  return Promise.resolve([
    {
      ...line,
      measured: `${line.measured}, ${Math.round(large.peakBytes / 1e6)} MB`,
      goal: `${line.goal}, 1 GB`,
      holds: line.holds === true && large.peakBytes < MOST_BYTES,
    },
  ]);
};
