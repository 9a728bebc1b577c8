import { expect, test } from 'vitest';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { parse } from './parser.ts';
import { setSettings } from './setting-edits.ts';

test.each([
  ['Degree:  4096 # small\nx = 1', { degree: '8192' }, 'Degree:  8192 # small\nx = 1'],
  ['plain_modulus: 20 bits\n', { plain_modulus: '257' }, 'plain_modulus: 257\n'],
  [
    'scheme: bfv\r\nsecurity: 192\r\n',
    { degree: '4096' },
    'scheme: bfv\r\ndegree: 4096\r\nsecurity: 192\r\n',
  ],
  [
    '# About\n\n# First\nx = 1',
    { scheme: 'bgv', degree: '4096' },
    '# About\n\nscheme: bgv\ndegree: 4096\n\n# First\nx = 1',
  ],
  ['scheme: bfv', { degree: '4096' }, 'scheme: bfv\ndegree: 4096\n'],
  ['scheme: bfv\ndegree: 4096\nx = 1', { degree: null, scale: '2^40' }, 'scheme: bfv\nscale: 2^40\nx = 1'],
  ['degree: 4096 # keep me\nx = 1', { degree: null }, '# keep me\nx = 1'],
  ['\uFEFFx = 1', { scheme: 'bfv' }, '\uFEFFscheme: bfv\n\nx = 1'],
])('%j with %j', (text, changes, wanted) => {
  expect(applyEdits(text, setSettings(parse(text).script, changes))).toBe(wanted);
});
