import { expect, test } from 'vitest';
import { onFreePort } from './free-port.ts';

const failing = (code, below) => async (port) => {
  if (port < below) throw Object.assign(new Error(`${code} ${port}`), { code });
  return port;
};

test('passes over busy ports, and over nothing else', async () => {
  expect(await onFreePort(7464, failing('EADDRINUSE', 7466))).toBe(7466);
  await expect(onFreePort(7464, failing('EACCES', 7466))).rejects.toThrow('EACCES 7464');
  await expect(onFreePort(7464, failing('EADDRINUSE', Infinity))).rejects.toThrow('EADDRINUSE 7464');
});
