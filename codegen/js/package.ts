import { textFile } from '../print/code.ts';
import { jsonFile } from '../print/json.ts';
import { gitIgnore } from '../print/shared.ts';
import { WIDTH } from '../print/text.ts';
import type { ProjectFile } from '../project.ts';
import type { Side } from '../target.ts';

export const VERSIONS = {
  'node-seal': '7.0.0',
  /** The newest Node 24 that npm has for macOS, Windows and Linux. */
  node: '24.18.1',
  hono: '5.0.6',
  '@hono/node-server': '2.2.0',
  typescript: '7.1.2',
  '@types/node': '24.19.5',
};

export function pinned(...names: (keyof typeof VERSIONS)[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, VERSIONS[name]]));
}

export function packageFiles(side: Side, fields: object): ProjectFile[] {
  return [
    jsonFile('package.json', { name: side.name, version: '1.0.0', private: true, type: 'module', ...fields }),
    textFile('.prettierrc.json', 'json', [`{ "printWidth": ${WIDTH}, "singleQuote": true }`]),
    textFile('.prettierignore', 'plaintext', ['manifest.json', 'inputs.json', 'expected.json']),
    gitIgnore(side, 'node_modules/'),
  ];
}
