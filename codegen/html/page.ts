import { paragraphs, textFile } from '../print/code.ts';
import { MESSAGES } from '../print/shared.ts';
import type { ProjectFile } from '../project.ts';
import type { Side } from '../target.ts';

// No text of the user's is written into the page: it fetches inputs.json, and shows results as text.

const STYLE = `:root {
  color-scheme: light dark;
  font-family: system-ui, sans-serif;
  line-height: 1.5;
}

main {
  max-width: 44rem;
  margin: 2rem auto;
  padding: 0 1rem;
}

fieldset {
  display: grid;
  justify-items: start;
  gap: 0.75rem;
  margin: 0;
  padding: 0;
  border: 0;
}

button,
input {
  font: inherit;
}

textarea {
  box-sizing: border-box;
  width: 100%;
}

pre {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}`;

const INPUT_FIELD = `        <label for="inputs">Inputs, as JSON</label>
        <textarea id="inputs" rows="8" spellcheck="false"></textarea>`;

const RUN_CONTROLS = `        <button id="run" type="button">Encrypt, compute and decrypt</button>
        <ul id="downloads"></ul>`;

const CLIENT_CONTROLS = `        <label for="server">The server's address</label>
        <input id="server" type="url" value="http://127.0.0.1:8000" />
        <button id="ask" type="button">Ask the server</button>
        <p>Or give the server all the files of a request. Your keys stay in this browser.</p>
        <button id="run" type="button">Encrypt</button>
        <ul id="downloads"></ul>
        <label for="reply">The server's reply.txt, with all its output files</label>
        <input id="reply" type="file" multiple />
        <p>${MESSAGES.keepPrivate}</p>`;

function markup({ role, hasInputs }: Side): string[] {
  return [
    `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Computing on encrypted data</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="style.css" />
    <script type="module" src="page.js"></script>
  </head>
  <body>
    <main>
      <h1>Computing on encrypted data</h1>
      <fieldset id="controls" disabled>`,
    ...(hasInputs ? [INPUT_FIELD] : []),
    role === 'client' ? CLIENT_CONTROLS : RUN_CONTROLS,
    `      </fieldset>
      <p id="status" role="status">Loading. If this stays, see the README on serving the page.</p>
      <pre id="outputs"></pre>
    </main>
  </body>
</html>`,
  ];
}

const ELEMENTS = `// SEAL runs in a worker, so that the page never freezes.

const controls = document.querySelector('#controls');
const downloads = document.querySelector('#downloads');
const outputs = document.querySelector('#outputs');
const status = document.querySelector('#status');`;

const SAMPLE = `const inputs = document.querySelector('#inputs');
inputs.value = await (await fetch('inputs.json')).text();`;

const WORKER = `const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });

function send(message) {
  controls.disabled = true;
  status.textContent = 'Working…';
  outputs.replaceChildren();
  worker.postMessage(message);
}

function offer(file) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.textContent = \`\${file.name} (\${Math.ceil(file.size / 1000)} kB)\`;
  downloads.appendChild(document.createElement('li')).append(link);
}

function clearDownloads() {
  for (const link of downloads.querySelectorAll('a')) URL.revokeObjectURL(link.href);
  downloads.replaceChildren();
}

worker.addEventListener('message', ({ data }) => {
  if (data.line) outputs.append(\`\${data.line}\\n\`);
  if (data.file) offer(data.file);
  if (data.status) {
    status.textContent = data.status;
    controls.disabled = false;
    (outputs.textContent ? outputs : status).scrollIntoView({ block: 'nearest' });
  }
});

worker.addEventListener('error', () => {
  status.textContent = 'SEAL did not load. Run "npm install", and use a current browser.';
});`;

const REPLY = `document.querySelector('#reply').addEventListener('change', ({ target }) => {
  send({ command: 'decrypt', files: [...target.files] });
  target.value = '';
});

document.querySelector('#ask').addEventListener('click', () => {
  send({ command: 'ask', text: inputs.value, url: document.querySelector('#server').value });
});

// Without this, a browser may clear the keys when it is short of room.
navigator.storage?.persist();`;

function script({ role, hasInputs }: Side): string[][] {
  const run = `document.querySelector('#run').addEventListener('click', () => {
  clearDownloads();
  send({ command: '${role === 'client' ? 'encrypt' : 'run'}', text: inputs.value });
});`;
  const start = `// The sample runs as soon as the worker is ready.
worker.addEventListener('message', () => document.querySelector('#run').click(), { once: true });`;
  return [
    [ELEMENTS],
    [hasInputs ? SAMPLE : "const inputs = { value: '{}' };"],
    [WORKER],
    [run],
    [role === 'client' ? REPLY : start],
  ];
}

export function pageFiles(side: Side): ProjectFile[] {
  return [
    textFile('index.html', 'html', markup(side)),
    textFile('page.js', 'javascript', paragraphs(script(side))),
    textFile('style.css', 'css', [STYLE]),
  ];
}
