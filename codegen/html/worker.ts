import { KEY_FILES } from '../plan/keys.ts';
import { derivedKeys, keyFolder } from '../print/shared.ts';
import type { Side } from '../target.ts';

/** The keys that were uploaded lie beside the page. */
function uploadedKeys(side: Side): string {
  if (keyFolder(side) !== 'keys') return '{}';
  const made = derivedKeys(side);
  const files = side.keys.filter((kind) => !made.includes(kind)).map((kind) => KEY_FILES[kind]);
  return `{\n${files.map((file) => `    '${file}': await readAsset('keys/${file}'),\n`).join('')}  }`;
}

const SHOWING = `
/** The page offers the file for download. */
function offer(name, bytes) {
  postMessage({ file: new File([bytes], name) });
}

function show(client, outputs) {
  for (const [name, values] of Object.entries(outputs)) {
    postMessage({ line: outputLine(name, values) });
  }
  for (const { name, file } of CLEARTEXT.sealed) {
    offer(file, client.files[file]);
    postMessage({ line: \`\${name} stays encrypted, in \${file}\` });
  }
}`;

function whole(side: Side): string {
  return `
async function obey({ text }) {
  const inputs = parseInputs(text);
  using client = await Client.create(${uploadedKeys(side).replace('{}', '')});
  const request = client.encrypt(inputs);

  using server = await Server.create();
  using session = server.loadKeys(client.evaluationKeys());
  show(client, client.decrypt(server.run(session, request), inputs));
}`;
}

function client(side: Side): string {
  return `
/** The keys stay in this browser's storage, so a reply can be read after a reload. */
async function openClient() {
  const stored = await recall('keys');
  const uploaded = ${uploadedKeys(side)};
  const client = await Client.create(stored ?? uploaded);
  if (!stored) await remember('keys', client.keys);
  return client;
}

let opened;

async function writeRequest(client, text) {
  const request = client.encrypt(parseInputs(text));
  if (CLEARTEXT.needsInputs) await remember(unpack(request, MANIFEST.request).id, text);
  for (const [name, bytes] of Object.entries(requestFiles(client, request))) offer(name, bytes);
}

async function readReply(client, files) {
  const parts = [];
  for (const name of ['reply.txt', ...MANIFEST.reply.map(({ file }) => file)]) {
    const file = files.find((each) => each.name === name);
    if (!file) throw new Error(\`\${name} is missing\`);
    parts.push(new Uint8Array(await file.arrayBuffer()));
  }
  const reply = concat(parts);
  const text = await recall(unpack(reply, MANIFEST.reply).id);
  return client.decrypt(reply, text && parseInputs(text));
}

async function obey({ command, text, url, files }) {
  // One tab at a time, or two could each make keys of their own.
  const client = (opened ??= await navigator.locks.request('keys', openClient));
  if (command === 'encrypt') return writeRequest(client, text);
  if (command === 'ask') return show(client, await client.ask(url, parseInputs(text)));
  return show(client, await readReply(client, files));
}`;
}

const LISTENER = `
addEventListener('message', async ({ data }) => {
  try {
    await obey(data);
    postMessage({ status: 'Done.' });
  } catch (error) {
    postMessage({ status: \`Error: \${describe(error)}\` });
  }
});

// The modules have loaded by now. A message that came earlier would have been lost.
postMessage({ status: 'Ready.' });`;

export function workerSource(side: Side): string {
  return [SHOWING, side.role === 'whole' ? whole(side) : client(side), LISTENER].join('\n');
}

export const STORAGE_SOURCE = `
/** Each program has a database of its own. It resolves once the change is safely stored. */
function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(MANIFEST.protocol);
    opening.onupgradeneeded = () => opening.result.createObjectStore('client');
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('client', mode);
      const request = act(transaction.objectStore('client'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

function recall(name) {
  return inStore('readonly', (store) => store.get(name));
}

function remember(name, value) {
  return inStore('readwrite', (store) => store.put(value, name));
}`;
