import type { Project } from '../codegen/index.ts';

/** What the server of a small convolutional network may take, with all its helpers, and what fits on a screen. */
export const MOST_LINES = { source: 600, compute: 40 };

/** The lines of a server's source, and of its `compute`. */
export function serverLines({ files }: Project): typeof MOST_LINES {
  const source = files
    .filter(({ path }) => /^server\/.*\.(js|ts|py|h|cpp)$/.test(path))
    .map(({ content }) => String(content))
    .join('');
  const compute = /^(def|export function|inline \S+) compute\([^]*?^ +return [^]*?\n(?=\}|\n|\S|$)/m.exec(
    source,
  )?.[0];
  if (compute === undefined) throw new Error('The server has no `compute`.');
  return { source: source.split('\n').length - 1, compute: compute.split('\n').length - 1 };
}
