// Writes kernels/dist/. The page's build calls this, and so does a checkout the first time that it loads SEAL.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, zstdCompressSync } from 'node:zlib';

const FOLDER = import.meta.dirname;
const DIST = join(FOLDER, 'dist');
const ENTRY = 'assembly/index.ts';
const STAMP = 'sources.sha256';

function digestOf(seal: Buffer): string {
  const sources = ['assembly', 'link'].flatMap((part) =>
    readdirSync(join(FOLDER, part)).map((file) => join(part, file)),
  );
  const hash = createHash('sha256').update(seal);
  for (const file of [...sources, 'build.ts', 'compile.ts']) hash.update(readFileSync(join(FOLDER, file)));
  return hash.digest('hex');
}

/** Whole or not at all, since another process may be building or reading too. */
function write(name: string, contents: Buffer | string): void {
  const draft = join(DIST, `${name}.${crypto.randomUUID()}`);
  writeFileSync(draft, contents);
  renameSync(draft, join(DIST, name));
}

/** For browsers. Zstandard leaves a fifth less than the gzip that most hosts offer. */
function writePacked(name: string, wasm: Buffer): void {
  write(`${name}.zst`, zstdCompressSync(wasm, { params: { [constants.ZSTD_c_compressionLevel]: 19 } }));
}

/** Does nothing while the sources and node-seal are those of the last build. */
export async function buildKernels(): Promise<void> {
  const seal = readFileSync(new URL('seal_throws.wasm', import.meta.resolve('node-seal')));
  const digest = digestOf(seal);
  if (existsSync(join(DIST, STAMP)) && readFileSync(join(DIST, STAMP), 'utf8') === digest) return;
  const [{ compileKernels }, { link }] = await Promise.all([
    import('./compile.ts'),
    import('./link/link.ts'),
  ]);
  const [integer, fused] = await Promise.all([compileKernels(ENTRY, false), compileKernels(ENTRY, true)]);
  mkdirSync(DIST, { recursive: true });
  const parts = { 'seal-linked': link(seal, integer), 'kernels-integer': integer, 'kernels-fused': fused };
  for (const [name, wasm] of Object.entries(parts)) write(`${name}.wasm`, wasm);
  for (const [name, wasm] of Object.entries({ ...parts, 'seal-stock': seal })) writePacked(name, wasm);
  write(STAMP, digest);
}
