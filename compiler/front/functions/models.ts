import { looksLikeOnnx, whyNotOnnx } from '../../../formats/onnx/recognise.ts';
import { pairOf } from '../../graph/nodes.ts';
import { asFileName } from '../arguments.ts';
import { callModel } from '../models/call.ts';
import { problem } from '../problems.ts';
import { CKKS, type Family, file, x } from './entry.ts';

export const models = {
  model: {
    group: 'Models',
    operands: [file, x],
    options: ['output'],
    schemes: CKKS,
    help: 'What a trained model, from its ONNX file, gives for each row of x.',
    apply(site, args, options) {
      const [first, argument] = pairOf(args);
      const name = asFileName(first);
      const bytes = site.scope.file(name, first.span);
      // In the page, the reader is there only if some file looks like a model.
      if (!looksLikeOnnx(bytes)) throw problem('bad-file', first.span, `"${name}" ${whyNotOnnx(bytes)}`);
      return callModel(site, name, argument, options);
    },
  },
} satisfies Family;
