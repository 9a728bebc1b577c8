#!/usr/bin/env node
// The `ringside` command. Plain JavaScript, because it has to start on Node 20 and find Node 24.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import module from 'node:module';
import { fileURLToPath } from 'node:url';
import { findNode } from './find-node.js';

// Node strips no types under node_modules, so the package holds a bundle in place of the source.
const source = new URL('../cli/main.ts', import.meta.url);
const bundle = new URL('../dist-cli/main.js', import.meta.url);
const isCheckout = existsSync(source);

/** @param {string} program */
function restartOn(program) {
  const child = spawn(program, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

if (isCheckout) (await import('../scripts/lib/dependencies.js')).installDependencies();

const node = findNode();
if (node === process.execPath) {
  module.enableCompileCache();
  await import((isCheckout ? source : bundle).href);
} else {
  restartOn(node);
}
