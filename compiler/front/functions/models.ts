import { callModel } from '../models/call.ts';
import { CKKS, type Family, file, x } from './entry.ts';

export const models = {
  model: {
    group: 'Models',
    operands: [file, x],
    options: ['output'],
    schemes: CKKS,
    help: 'What a trained model, from its ONNX file, gives for each row of x.',
    apply: (site, args, options) => callModel(site, args, options),
  },
} satisfies Family;
