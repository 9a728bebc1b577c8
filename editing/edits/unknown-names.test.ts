import { expect, test } from 'vitest';
import { compile } from '../../compiler/compile.ts';
import { applyEdits } from '../../formats/common/diagnostic.ts';
import { withFixes } from '../fixes/index.ts';

const W = 'w = encrypt([1])\n';

function diagnosticsOf(text) {
  const compilation = compile(text, new Map());
  return withFixes(compilation, compilation.diagnostics);
}

test.each([
  [`${W}# off: t = w + 5\nu = t * 2\noutput u\n`, 't is switched off, on line 2.'],
  [`${W}# off: t = w + 5\noutput t\n`, 't is switched off, on line 2.'],
  [`${W}# off: t = w + 5\noutput t[0:1]\n`, 't is switched off, on line 2.'],
  [`${W}u = t * 2\nt = w + 5\noutput u\n`, 't has no value yet: it gets one further down, on line 3.'],
])('%j says why, and the fix mends it', (text, message) => {
  const [error] = diagnosticsOf(text);
  expect(error).toMatchObject({ code: 'unknown-name', message });
  expect(diagnosticsOf(applyEdits(text, error.fixes[0].edits))).toEqual([]);
});

test.each([
  [`${W}# off: t = w + 5\nu = t(w)\noutput u\n`, /switched off/],
  [`scheme: ckks\nscale: abc\n${W}output w\n`, /encrypt/],
])('%j gets no advice that is beside the point', (text, advice) => {
  expect(diagnosticsOf(text)[0].message).not.toMatch(advice);
});
