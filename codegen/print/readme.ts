import { printNumber } from '../../compiler/syntax/print.ts';
import { counted } from '../../formats/common/words.ts';
import { capacityOf } from '../plan/capacity.ts';
import { KEY_FILES } from '../plan/keys.ts';
import type { InputRule, Plan } from '../plan/model.ts';
import type { ProjectFile } from '../project.ts';
import type { Side } from '../target.ts';
import { textFile } from './code.ts';
import { fill, WIDTH } from './text.ts';

/** Never inside a code span, nor before a number that would then start a list. */
function wrapMarkdown(text: string, width: number): string[] {
  return fill(text.match(/(?:`[^`]*`|\S| (?=\d+\.))+/g) ?? [], '', width);
}

export function prose(text: string): string {
  return wrapMarkdown(text, WIDTH).join('\n');
}

export function shell(...commands: string[]): string {
  return ['```sh', ...commands, '```'].join('\n');
}

export function markdown(...blocks: string[]): string {
  return blocks.filter((block) => block !== '').join('\n\n');
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${wrapMarkdown(item, WIDTH - 2).join('\n  ')}`).join('\n');
}

export interface CommandLine {
  needs: string;
  install: string[];
  /** The command that runs the program with these arguments. */
  start: (...items: string[]) => string;
}

/** How to use a program that runs in a terminal. */
export function commandLineUsage({ role, inputs }: Side, { needs, install, start }: CommandLine): string {
  const ifInputs = (...blocks: string[]): string[] => (inputs.length > 0 ? blocks : []);
  const folder = 'The folder is `../exchange` unless you name another.';
  const uses = {
    whole: [shell(...install, start()), ...ifInputs('With other inputs:', shell(start('my-inputs.json')))],
    client: [
      shell(
        ...install,
        start('encrypt', '../exchange'),
        '# Let the server answer, and then:',
        start('decrypt', '../exchange'),
      ),
      prose(
        `${folder} Each \`encrypt\` replaces what \`private/\` holds, so only its own reply can be decrypted.`,
      ),
      ...ifInputs('With other inputs:', shell(start('encrypt', '../exchange', 'my-inputs.json'))),
    ],
    server: [
      shell(...install, start('../exchange')),
      prose(`It answers the request in that folder. ${folder}`),
    ],
  };
  return markdown(prose(needs), ...uses[role]);
}

function inputLine({ name, length, low, high, inferred }: InputRule): string {
  const what = counted(length, typeof low === 'bigint' ? 'integer' : 'number');
  const origin = inferred ? ' This range was inferred from the sample data.' : '';
  return `\`${name}\`: ${what} from ${printNumber(low)} to ${printNumber(high)}.${origin}`;
}

function inputsSection({ inputs }: Side): string {
  if (inputs.length === 0) return '';
  return markdown(
    '## Inputs',
    prose(
      '`inputs.json` holds them. The parameters were made for these lengths and ranges, and SEAL gives wrong ' +
        'results without a word outside them, so the program refuses anything else. For other lengths or ranges, ' +
        'change the script and export it again.',
    ),
    bullets(inputs.map(inputLine)),
  );
}

function attachmentsSection({ attachments, keys }: Plan): string {
  const has = (folder: string): boolean => attachments.some(({ path }) => path.startsWith(folder));
  const items = [
    has('data/')
      ? '`data/` has the files that the numbers came from. The program reads the JSON files, not these.'
      : '',
    has('files/') ? '`files/` has the ciphertexts and plaintexts that the program loads.' : '',
    has('keys/') ? '`keys/` has the uploaded keys.' : '',
    ...keys.warnings,
  ].filter((item) => item !== '');
  return items.length > 0 ? markdown('## Files', bullets(items)) : '';
}

const INTRODUCTIONS: Record<Side['role'], string> = {
  whole:
    'A computation on encrypted data with Microsoft SEAL, exported from Ringside. It prints a line `NAME = [v0, v1, ...]` ' +
    'for each output. One process holds the keys, the inputs and the computation, so it shows how the work is done ' +
    'and hides nothing from that process. To keep data from whoever computes, export a client and a server.',
  client:
    'The client makes the keys, encrypts the inputs and decrypts the results. Keep this folder to yourself.',
  server:
    'The server computes on ciphertexts that it cannot read. This folder holds no secret key and no input.',
};

export function sideReadme(plan: Plan, side: Side, usage: string): ProjectFile {
  const text = markdown(
    `# \`${side.name}\``,
    prose(INTRODUCTIONS[side.role]),
    '## Running it',
    usage,
    inputsSection(side),
    '## Parameters',
    ...capacityOf(plan.parameters).map(prose),
    side.role === 'server' ? '' : attachmentsSection(plan),
  );
  return textFile('README.md', 'markdown', [text]);
}

function exchangeLines({ request, reply, computeKeys }: Plan): string[] {
  const names = (files: string[]): string => files.map((file) => `\`${file}\``).join(', ');
  const sent = (transfers: Plan['request']): string[] =>
    transfers.filter(({ place }) => place === 'exchange').map(({ file }) => file);
  const keys = computeKeys.map((kind) => KEY_FILES[kind]);
  return [
    `The client writes ${names(['parameters.seal', ...keys, ...sent(request), 'request.txt'])}.`,
    `The server adds ${names([...sent(reply), 'reply.txt'])}.`,
  ];
}

const NOT_PROTECTED = [
  '**The results are not authenticated.** The server can compute something else, or change a ciphertext, and the client cannot tell. The ticket only catches mix-ups.',
  '**Sharing a decryption can reveal the secret key.** Never show the server a decrypted CKKS result or a noise budget, nor whether decryption went well.',
  "**The computation is not hidden.** A result can tell the client about the server's constants and steps.",
  '**Shapes are not hidden.** The server sees the names, number and sizes of the values, and the parameters and coefficients, which hint at the lengths and ranges of the inputs.',
  '**Files are trusted.** SEAL before 4.3.3 is not hardened against malformed files. Take them only from a party that you know, over an authenticated channel.',
];

export function splitReadme(plan: Plan): ProjectFile {
  const secure = plan.parameters.security !== 'none';
  const text = markdown(
    `# \`${plan.name}\``,
    prose(
      'A computation on encrypted data with Microsoft SEAL, exported from Ringside as two programs. Each has a README with its commands.',
    ),
    [
      '1. [The client](client/README.md) makes keys, encrypts the inputs and writes a request.',
      '2. [The server](server/README.md) computes on the request and writes a reply.',
      '3. The client decrypts the reply and prints the outputs.',
    ].join('\n'),
    '## The exchange',
    prose('The two talk through the files of one folder, which you can carry between machines in any way.'),
    bullets(exchangeLines(plan)),
    prose(
      'Each `.seal` file is one SEAL object, uncompressed and marked as version 4.1. So a client and a server that were ' +
        'exported from the same script work together in any two languages.',
    ),
    '## What this protects',
    prose(
      secure
        ? `The server, and anyone who reads the exchange, sees only ciphertexts and public keys. At ${plan.parameters.security}-bit security they learn nothing from them about the values of the inputs or the results.`
        : 'Perhaps nothing: the script says `security: none`, so the parameters may be too weak to hide the inputs.',
    ),
    '## What it does not',
    bullets(NOT_PROTECTED),
  );
  return textFile('README.md', 'markdown', [text]);
}
