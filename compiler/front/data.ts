import type { Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { readImage } from '../../formats/pictures/image.ts';
import { readColumn } from '../../formats/tables/column.ts';
import { offeringSkip } from '../../formats/tables/missing.ts';
import { add, divide, multiply, subtract } from '../clear/scalar.ts';
import { type CallOptions, type DataNode, itemAt } from '../graph/nodes.ts';
import { asCount, asData, asFileName, asNumber, asText } from './arguments.ts';
import type { Argument, Scope } from './scope.ts';

type Maker = (scope: Scope, args: Argument[], span: Span, options: CallOptions) => DataNode;

function count(argument: Argument): number {
  return asCount(argument, 'The number of values', 1, LIMITS.listLength);
}

/** The functions that make data. */
export const dataMakers = {
  linspace: (scope, args, span) => {
    const [from, to, length] = [asNumber(itemAt(args, 0)), asNumber(itemAt(args, 1)), count(itemAt(args, 2))];
    const [width, gaps] = [subtract(to, from), BigInt(Math.max(1, length - 1))];
    const values = Array.from({ length }, (_, index) =>
      add(from, divide(multiply(width, BigInt(index)), gaps)),
    );
    if (length > 1) values[length - 1] = to;
    return scope.data(
      { kind: 'list', values, origin: { kind: 'linspace', from: Number(from), to: Number(to) } },
      span,
    );
  },
  fill: (scope, args, span) => {
    const value = asNumber(itemAt(args, 0));
    const values = Array.from({ length: count(itemAt(args, 1)) }, () => value);
    return scope.data({ kind: 'list', values, origin: { kind: 'fill' } }, span);
  },
  residue: (scope, args, span) => scope.data(asData(itemAt(args, 0)).data, span, { wraps: true }),
  column: (scope, args, span, options) => {
    const [file, column] = [asFileName(itemAt(args, 0)), asText(itemAt(args, 1))];
    const bytes = scope.file(file, itemAt(args, 0).span);
    const { values } = offeringSkip(itemAt(args, 1).span, () => readColumn(bytes, file, column, options));
    return scope.data({ kind: 'list', values, origin: { kind: 'column', file, column } }, span);
  },
  text: (scope, args, span) => {
    const text = asText(itemAt(args, 0)).normalize('NFC');
    const values = Array.from(text, (letter) => BigInt(letter.codePointAt(0) ?? 0));
    return scope.data({ kind: 'list', values, origin: { kind: 'text', text } }, span, {
      view: { kind: 'text' },
    });
  },
  image: (scope, args, span) => {
    const file = asFileName(itemAt(args, 0));
    const { width, height, values } = readImage(file, scope.file(file, itemAt(args, 0).span));
    const view = { kind: 'image', width, height } as const;
    return scope.data({ kind: 'list', values: values.map(BigInt), origin: { ...view, file } }, span, {
      view,
    });
  },
} satisfies Record<string, Maker>;
