import { dialect } from '../js/dialect.ts';
import { nodeFiles, nodeUsage } from '../js/index.ts';
import { textFile } from '../print/code.ts';
import { markdown } from '../print/readme.ts';
import type { Target } from '../target.ts';

const TSCONFIG = `{
  "compilerOptions": {
    "target": "esnext",
    "module": "nodenext",
    "types": ["node"],
    "strict": true,
    "verbatimModuleSyntax": true,
    "erasableSyntaxOnly": true,
    "allowImportingTsExtensions": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["*.ts"]
}`;

export const ts: Target = {
  title: 'TypeScript',
  dialect,
  files: (side) => [...nodeFiles(side, true), textFile('tsconfig.json', 'json', [TSCONFIG])],
  usage: (side) =>
    markdown(nodeUsage(side, 'ts'), 'Node runs the TypeScript as it is. `npm run check` checks the types.'),
};
