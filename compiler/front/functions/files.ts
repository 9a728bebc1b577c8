// The functions that read data from files.
import type { NumberArray, Scalar } from '../../../formats/common/values.ts';
import { counted, excerpt } from '../../../formats/common/words.ts';
import { readArray } from '../../../formats/numpy/array.ts';
import { readImage } from '../../../formats/pictures/image.ts';
import { TextCells } from '../../../formats/tables/categories.ts';
import { readColumn } from '../../../formats/tables/column.ts';
import { offeringSkip } from '../../../formats/tables/missing.ts';
import { readTable } from '../../../formats/tables/table.ts';
import type { TableOptions } from '../../../formats/tables/values.ts';
import { itemAt, type SkippedRows } from '../../graph/nodes.ts';
import { MOST_AXES, shownShape } from '../../graph/shapes.ts';
import { quote } from '../../syntax/print.ts';
import { constant } from '../apply.ts';
import { asFileName, asItems, asNode, asOneOf, asText, wrongType } from '../arguments.ts';
import type { Options } from '../options.ts';
import { problem, replacement } from '../problems.ts';
import type { Argument, Site } from '../scope.ts';
import { ALL, type Family, file } from './entry.ts';

function opened(argument: Argument): [Uint8Array, string] {
  const name = asFileName(argument);
  return [argument.scope.file(name, argument.span), name];
}

/** Floats are quicker, and under CKKS all becomes one anyway. */
function scalarsOf({ scope }: Site, { values, whole }: NumberArray): Scalar[] {
  if (!(values instanceof Float64Array)) return values;
  const scalars: Scalar[] = Array.from(values);
  return whole && scope.scheme !== 'ckks' ? scalars.map(BigInt) : scalars;
}

/** Written out, so that a link or a request reads the column as the script does. */
function asCategories(argument: Argument): string[] {
  const { expression, span } = argument;
  if (expression.kind !== 'list' || expression.items.some(({ kind }) => kind !== 'string'))
    throw wrongType(argument, 'a list of texts, written here in quotes');
  const names = asItems(argument).map((item) => asText(item));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice !== undefined) throw problem('bad-data', span, `The category ${excerpt(twice)} is listed twice.`);
  return names;
}

function offeringCategories<T>({ span }: Argument, read: () => T): T {
  try {
    return offeringSkip(span, read);
  } catch (error) {
    if (!(error instanceof TextCells)) throw error;
    const title = `Number its ${counted(error.categories.length, 'text')} from 0`;
    const option = `, categories: [${error.categories.map(quote).join(', ')}]`;
    const fix = { ...replacement(title, { ...span, start: span.end }, option), weakens: true };
    throw problem(error.code, span, error.message, [fix]);
  }
}

function tableOptions({ decimal, missing, categories }: Options): TableOptions {
  return {
    decimal: decimal && asOneOf(decimal, ['.', ',']),
    missing: missing && asOneOf(missing, ['skip']),
    categories: categories && asCategories(categories),
  };
}

function noteSkipped({ scope, span }: Site, name: string, rows: number[]): SkippedRows {
  const first = `${rows.slice(0, 5).join(', ')}${rows.length > 5 ? ', …' : ''}`;
  const message = `Left out ${counted(rows.length, 'row')} of "${name}" with a missing value: ${first}.`;
  if (rows.length > 0)
    scope.diagnostics.push({ code: 'bad-data', severity: 'warning', span, message, fixes: [] });
  return { file: name, rows };
}

export const files = {
  column: {
    group: 'Data',
    operands: [file, { name: 'header', type: 'string' }],
    options: ['decimal', 'missing', 'categories'],
    schemes: ALL,
    help: 'A column of a CSV, TSV or xlsx file.',
    apply(site, args, options) {
      const [[bytes, name], header] = [opened(itemAt(args, 0)), itemAt(args, 1)];
      const [column, given] = [asText(header), tableOptions(options)];
      const { values, skipped } = offeringCategories(header, () => readColumn(bytes, name, column, given));
      const origin = {
        kind: 'column',
        file: name,
        column,
        ...(given.categories && { categories: given.categories }),
      } as const;
      return site.scope.data({ kind: 'list', values, origin }, site.span, {
        skipped: noteSkipped(site, name, skipped),
      });
    },
  },
  table: {
    group: 'Data',
    operands: [file, { name: 'columns', type: 'data', optional: true }],
    options: ['decimal', 'missing'],
    schemes: ALL,
    help: 'The rows of a CSV, TSV or xlsx file: every column, or those in a list of headers.',
    apply(site, args, options) {
      const [[bytes, name], [, wanted]] = [opened(itemAt(args, 0)), args];
      const columns = wanted && (wanted.value.type === 'text' ? [wanted] : asItems(wanted)).map(asText);
      const table = offeringSkip(itemAt(args, args.length - 1).span, () =>
        readTable(bytes, name, { ...tableOptions(options), columns }),
      );
      const origin = { kind: 'table', file: name, columns: table.columns } as const;
      const traits = { shape: table.shape, skipped: noteSkipped(site, name, table.skipped) };
      return site.scope.data({ kind: 'list', values: scalarsOf(site, table), origin }, site.span, traits);
    },
  },
  array: {
    group: 'Data',
    operands: [file, { name: 'name', type: 'string', optional: true }],
    schemes: ALL,
    aliases: ['asarray'],
    help: 'The array in a .npy file, or the one of this name in a .npz file.',
    apply(site, args) {
      const [first, member] = [itemAt(args, 0), args[1]];
      if (first.value.type !== 'text') return asNode(first);
      const array = readArray(...opened(first), member && asText(member));
      if (array.shape.length > MOST_AXES)
        throw problem(
          'limit',
          site.span,
          `This array has the shape ${shownShape(array.shape)}, and the limit is ${MOST_AXES} axes.`,
        );
      site.scope.refuseTooLarge(array.shape, site.span);
      return constant(site, scalarsOf(site, array), array.shape);
    },
  },
  image: {
    group: 'Data',
    operands: [file],
    schemes: ALL,
    help: 'The grey levels of a PNG file, 0 to 255, row by row.',
    apply({ scope, span }, args) {
      const [bytes, name] = opened(itemAt(args, 0));
      const { width, height, values } = readImage(name, bytes);
      const view = { kind: 'image', width, height } as const;
      return scope.data({ kind: 'list', values: values.map(BigInt), origin: { ...view, file: name } }, span, {
        view,
      });
    },
  },
} satisfies Family;
