// What `model(…)` does.
import { Problem } from '../../../formats/common/diagnostic.ts';
import { listed, nearest } from '../../../formats/common/words.ts';
import type { OnnxModel } from '../../../formats/onnx/model.ts';
import { readModel } from '../../../formats/onnx/read.ts';
import type { Node } from '../../graph/nodes.ts';
import { MOST_AXES, shownShape } from '../../graph/shapes.ts';
import { hangsOnRanges } from '../../graph/walks.ts';
import { quote } from '../../syntax/print.ts';
import { asNode, asText } from '../arguments.ts';
import { reshape } from '../builders/moving.ts';
import type { Options } from '../options.ts';
import { problem, replacement } from '../problems.ts';
import type { Argument, Site } from '../scope.ts';
import { onBatch } from './batch.ts';
import { fused } from './fuse.ts';
import { inputRefusal, inputsFrom, isOneRow } from './inputs.ts';
import { type Route, routeTo, usualOutput } from './route.ts';
import { askForSamples } from './samples.ts';
import { refusals } from './summary.ts';

/** skl2onnx puts "output_" before the names where it adds a ZipMap. */
function outputNamed({ outputs }: OnnxModel, argument: Argument): string {
  const [asked, names] = [asText(argument), outputs.map(({ name }) => name)];
  const found = [asked, `output_${asked}`].find((name) => names.includes(name));
  if (found !== undefined) return found;
  const guess = nearest(asked, names);
  const known = listed(
    names.map((name) => quote(name.slice(0, 80))),
    'and',
    10,
  );
  const fixes = guess ? [replacement(`Change to ${quote(guess)}`, argument.span, quote(guess))] : [];
  throw problem(
    'unknown-name',
    argument.span,
    `The model has no output ${quote(asked)}. It has ${known}.`,
    fixes,
  );
}

function checkSupported({ span }: Site, name: string, { model, stops }: Route): void {
  const found = refusals(
    inputRefusal(model),
    stops.map(({ node, refusal }) => ({ ...node, refusal })),
  );
  if (found.length > 0)
    throw problem('unsupported-model', span, `"${name}" cannot run encrypted. ${found.join(' ')}`);
}

function lowered(site: Site, route: Route, inputs: readonly Node[]): Node {
  const before = site.scope.nodes.length;
  try {
    const result = onBatch(site, route, inputs);
    if (site.scope.nodes.slice(before).some(hangsOnRanges)) askForSamples(site, inputs);
    return result;
  } catch (error) {
    if (error instanceof Problem && error.code === 'value-out-of-range') askForSamples(site, inputs);
    throw error;
  }
}

export function callModel(site: Site, name: string, argument: Argument, { output }: Options): Node {
  const { scope, span } = site;

  const model = fused(readModel(scope.file(name, span), name, scope.surroundings.files));
  const route = routeTo(model, output ? outputNamed(model, output) : usualOutput(model));
  checkSupported(site, name, route);
  const given = asNode(argument);
  const isRow = isOneRow(model, given);
  const x = isRow ? reshape(site, given, [1, ...given.shape]) : given;
  const result = lowered(site, route, inputsFrom(argument, model, x));
  if (result.shape.length > MOST_AXES)
    throw problem(
      'limit',
      span,
      `The model's result has the shape ${shownShape(result.shape)}, and an array has at most ${MOST_AXES} axes.`,
    );
  return isRow && result.shape[0] === 1 ? reshape(site, result, result.shape.slice(1)) : result;
}
