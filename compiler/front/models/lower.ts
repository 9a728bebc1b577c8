// A model's nodes as array operations.
import { START } from '../../../formats/common/diagnostic.ts';
import { elementCount, type Shape } from '../../graph/model.ts';
import type { Node } from '../../graph/nodes.ts';
import { uniform } from '../../graph/ranges.ts';
import { ZERO } from '../../interval.ts';
import { problem } from '../problems.ts';
import { Scope, type Site } from '../scope.ts';
import { isStored, Layer, nodeOf, type Stretch, type Tensor } from './layer.ts';
import { OPERATORS } from './operators/index.ts';
import type { Route, Stop } from './route.ts';

/** One pass through a model. */
export class Pass {
  readonly values: Map<string, Tensor>;
  private readonly site: Site;
  private readonly route: Route;
  private readonly stretch: Stretch | null;

  constructor(site: Site, route: Route, inputs: readonly Node[], stretch: Stretch | null = null) {
    this.site = site;
    this.route = route;
    this.stretch = stretch;
    this.values = new Map(route.model.constants);
    for (const [index, input] of inputs.entries())
      this.values.set(route.model.inputs[index]?.name ?? '', input);
  }

  lower({ node, place }: Stop, operator = node.operator): void {
    const { site, route, stretch, values } = this;
    const circumstances = { ...route, opset: route.model.opset, closes: place === 'closes', stretch };
    const layer = new Layer(
      site,
      node,
      node.inputs.map((name) => values.get(name)),
      circumstances,
    );
    const frame = { kind: 'layer', name: node.name, operator: node.operator, line: site.span.line } as const;
    const results = site.scope.inside(frame, site.span, () => [OPERATORS.get(operator)?.lower(layer)].flat());
    for (const [index, name] of node.outputs.entries()) {
      const result = results[index];
      if (name && result) values.set(name, result);
    }
    const given = values.get(node.outputs.find((name) => route.needed.has(name)) ?? '');
    const { layers, within, lines } = site.scope;
    if (given && !isStored(given) && place !== 'constant')
      layers.push({
        frame,
        task: route.task,
        within: [...within, frame],
        value: lines.values.length,
        node: given,
      });
  }

  result(): Node {
    for (const stop of this.route.stops) this.lower(stop);
    const result = this.values.get(this.route.output);
    if (!result)
      throw problem('bad-file', this.site.span, "The model breaks ONNX's rules: no node gives its output.");
    return nodeOf(this.site, result);
  }
}

/** A place outside any script, to try a model out in. */
export function scratchSite(): Site {
  return { scope: new Scope('', { scheme: 'ckks', files: new Map() }), span: START };
}

/** An input with no values. As the client's, it needs no ranges. */
export function placeholder({ scope, span }: Site, shape: Shape): Node {
  scope.reserve(shape, span);
  return scope.formula({
    type: 'formula',
    formula: { op: 'gather', index: null },
    client: true,
    operands: [],
    span,
    shape,
    length: elementCount(shape),
    ranges: uniform([0, 1]),
    pad: ZERO,
    encoding: 'slots',
  });
}
