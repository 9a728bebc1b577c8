import { printNumber } from '../../compiler/syntax/print.ts';
import { counted } from '../../formats/common/words.ts';
import { capacityOf } from '../plan/capacity.ts';
import { hullOf, type InputRule } from '../plan/inputs.ts';
import { KEY_FILES } from '../plan/keys.ts';
import type { ExportPlan } from '../plan/model.ts';
import type { MessageSizes, ProjectFile } from '../project.ts';
import { describeSizes } from '../sizes.ts';
import type { Side } from '../target.ts';
import { textFile } from './code.ts';
import { keyFolder } from './shared.ts';
import { fill, WIDTH } from './text.ts';

/** What the client's README says about the script. None of it goes to the server. */
export interface ClientNotes {
  inputs: readonly InputRule[];
  accuracy: string[];
  assumptions: string[];
}

/** Never inside a code span, nor before a number that would then start a list. */
function wrapMarkdown(text: string, width: number): string[] {
  return fill(text.match(/(?:`[^`]*`|\S| (?=\d+\.))+/g) ?? [], '', width);
}

export function prose(text: string): string {
  return wrapMarkdown(text, WIDTH).join('\n');
}

export function fenced(language: string, ...lines: string[]): string {
  return [`\`\`\`${language}`, ...lines, '```'].join('\n');
}

export function shell(...commands: string[]): string {
  return fenced('sh', ...commands);
}

/** A label or a warning may quote the script, and must stay text. */
function escaped(text: string): string {
  return text.replace(/`[^`]*`|[*<\\]|(?<![\p{L}\d])_|_(?![\p{L}\d])|\](?=\()/gu, (mark) =>
    mark.length > 1 ? mark : `\\${mark}`,
  );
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
  test: string;
  hasService: boolean;
  /** Examples of each library. */
  client: string;
  server: string;
}

function clientUsage(side: Side, { install, start, hasService }: CommandLine): string[] {
  return [
    shell(
      ...install,
      start('keygen'),
      start('encrypt', '../exchange', 'inputs.json'),
      '# Let the server answer, and then:',
      start('decrypt', '../exchange'),
      ...(hasService
        ? ['# Or all of that over HTTP:', start('ask', 'http://127.0.0.1:8000', 'inputs.json')]
        : []),
    ),
    prose(
      `The keys are made once, and lie in \`${keyFolder(side)}/\`. Any number of requests can be under way, each in its own ` +
        'folder. `keygen --force` replaces the keys, and then no earlier reply can be read.',
    ),
  ];
}

const SERVICE = [
  '`POST /run/ID` answers a request. `ID` is the SHA-256 digest of the evaluation keys, in hex. Status 428 says that they are not in the cache.',
  '`POST /run/ID?keys=N` does the same for a body that has the `N` bytes of those keys before the request, and caches them.',
  '`GET /health` says that it is up, and how many requests wait.',
  'A body of another size or other dimensions gets a 4xx and the reason. A full queue gets 503.',
  '`--host` is 127.0.0.1 unless you give it. `--max-keys` bounds the cache (about 1 GB of keys), `--max-queue` the queue (32), and `--origin` names a site whose pages may ask (else only pages on localhost).',
  'It computes one request at a time and keeps nothing but the cache, so run more copies for more. It has no TLS and no login: put a proxy in front of it.',
];

function serverUsage({ install, start, hasService }: CommandLine): string[] {
  const folder = [shell(...install, start('../exchange')), 'That answers the request in a folder.'];
  return hasService
    ? [...folder, '## Over HTTP', shell(start('serve', '--port', '8000')), bullets(SERVICE)]
    : folder;
}

/** How to use a program that runs in a terminal. */
export function commandLineUsage(side: Side, line: CommandLine): string {
  const { role, hasInputs } = side;
  const { needs, install, start, test, client, server } = line;
  const whole = [
    shell(...install, start()),
    ...(hasInputs ? ['With other inputs:', shell(start('my-inputs.json'))] : []),
  ];
  const uses = { whole, client: clientUsage(side, line), server: serverUsage(line) };
  const both = role === 'whole' ? '' : ' It needs both folders, side by side and set up.';
  return markdown(
    prose(needs),
    ...uses[role],
    prose(`\`${test}\` runs the sample inputs, and holds the results against \`expected.json\`.${both}`),
    '## As a library',
    role === 'server' ? '' : client,
    role === 'client' ? '' : server,
  );
}

function inputLine({ name, shape, inferred, sample, ...bounds }: InputRule): string {
  const [low, high] = hullOf(bounds).map(printNumber);
  const what = counted(sample.length, typeof bounds.low[0] === 'bigint' ? 'integer' : 'number');
  const form = shape.length > 1 ? ` of shape ${shape.join(' x ')},` : '';
  const each = bounds.low.length > 1 ? ' `manifest.json` has the range of each.' : '';
  return `\`${name}\`: ${what}${form} from ${low} to ${high}.${each}${inferred ? ' This range was inferred from the data.' : ''}`;
}

function section(title: string, introduction: string, items: readonly string[]): string {
  return items.length > 0 ? markdown(`## ${title}`, introduction && prose(introduction), bullets(items)) : '';
}

function clientSections({ keys }: ExportPlan, { inputs, accuracy, assumptions }: ClientNotes): string[] {
  return [
    section(
      'Inputs',
      '`inputs.json` has them, as nested or flat lists. The parameters were made for these shapes and ranges, and SEAL gives ' +
        'wrong results without a word outside them, so the program refuses anything else. For others, export again.',
      inputs.map(inputLine),
    ),
    section('Accuracy', 'While the inputs keep to their ranges:', accuracy.map(escaped)),
    section(
      'What it cannot check',
      'It ends with status 1 and says why wherever it can tell that a result is wrong. But:',
      assumptions.map(escaped),
    ),
    section('Keys', '', keys.warnings.map(escaped)),
  ];
}

const INTRODUCTIONS: Record<Side['role'], string> = {
  whole:
    'A computation on encrypted data with Microsoft SEAL, exported from Ringside. It prints a line `NAME = [v0, v1, ...]` ' +
    'for each output. One process holds the keys, the inputs and the computation, so it shows how the work is done ' +
    'and hides nothing from that process. To keep data from whoever computes, export a client and a server.',
  client:
    'The client makes the keys, encrypts the inputs and decrypts the results. Keep this folder and its results to yourself: in every scheme, a reply can be made so that its decryption reveals the secret key.',
  server:
    'The server computes on ciphertexts that it cannot read. This folder holds no secret key and no input.',
};

export function sideReadme(plan: ExportPlan, side: Side, usage: string, notes: ClientNotes): ProjectFile {
  const text = markdown(
    `# \`${side.name}\``,
    prose(INTRODUCTIONS[side.role]),
    '## Running it',
    usage,
    ...(side.role === 'server' ? [] : clientSections(plan, notes)),
    '## Parameters',
    ...capacityOf(plan.parameters).map(prose),
  );
  return textFile('README.md', 'markdown', [text]);
}

function exchangeLines({ request, reply, keysOf }: ExportPlan): string[] {
  const names = (files: string[]): string =>
    (files.length > 12 ? [...files.slice(0, 8), '...', ...files.slice(-2)] : files)
      .map((file) => `\`${file}\``)
      .join(', ');
  const keys = keysOf.server.map((kind) => KEY_FILES[kind]);
  return [
    `The client writes ${names(['parameters.seal', ...keys, ...request.map(({ file }) => file), 'request.txt'])}.`,
    `The server adds ${names([...reply.map(({ file }) => file), 'reply.txt'])}.`,
  ];
}

const NOT_PROTECTED = [
  '**The results are not authenticated.** The server can compute something else, or change a ciphertext, and the client cannot tell. The ticket only catches mix-ups.',
  '**Sharing a decryption can reveal the secret key.** That holds in every scheme: a reply can be made to decrypt to the key itself. Never show the server a result or a noise budget, nor whether decryption went well.',
  '**The weights are only partly hidden.** The server adds random values to the slots that no output shows, since they hold partial sums. Under CKKS those are only as large as the modulus has room for, and many replies can average them out. The client can still learn weights from the results for chosen inputs, and from their noise, and it sees all that the script reveals.',
  '**Shapes are not hidden.** The server sees the names, number and sizes of the values, and the parameters and coefficients, which hint at the lengths and ranges of the inputs.',
  '**The channel is not protected.** Each side checks the size and dimensions of what it gets before SEAL sees it, but not who sent it.',
];

export function splitReadme(plan: ExportPlan, sizes: MessageSizes, revealed: readonly string[]): ProjectFile {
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
    prose(describeSizes({ split: true, sizes })),
    revealed.length > 0
      ? prose(escaped(`Besides the outputs, a reply shows the client: ${revealed.join('; ')}.`))
      : '',
    prose(
      'Without HTTP, the two talk through the files of one folder, which you can carry between machines in any way.',
    ),
    bullets(exchangeLines(plan)),
    prose(
      'Each `.seal` file is one SEAL object, uncompressed and marked as version 4.1. As bytes, a message is its ticket and then its objects. So a client and a server that were ' +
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
