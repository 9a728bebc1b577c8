import { sha256 } from '@noble/hashes/sha2.js';
import type { Compilation } from '../../compiler/compilation.ts';
import { type FileRead, fileReads } from '../../compiler/references.ts';
import { printList, quote } from '../../compiler/syntax/print.ts';
import type { CallExpression, Expression } from '../../compiler/syntax/tree.ts';
import { toHex } from '../../formats/bytes/views.ts';
import { Problem } from '../../formats/common/diagnostic.ts';
import type { NumberArray } from '../../formats/common/values.ts';
import { readArray } from '../../formats/numpy/array.ts';
import { type ShapedValues, writeNpy } from '../../formats/numpy/write.ts';
import { looksLikeOnnx, withWeightFiles } from '../../formats/onnx/recognise.ts';
import { readImage } from '../../formats/pictures/image.ts';
import { readColumn } from '../../formats/tables/column.ts';
import { readTable } from '../../formats/tables/table.ts';

/** A longer list travels as a file. */
const MOST_WRITTEN_OUT = 32_768;

function exactly({ shape, values, whole }: NumberArray): ShapedValues {
  return { shape, values: whole ? Array.from(values, (value: number | bigint) => BigInt(value)) : values };
}

/** What a script reads of its files. The files stay with the owner, as they may hold more: only these numbers travel. */
export class DataReads {
  /** What is sent beside the script, by the names that it uses. */
  readonly attached = new Map<string, Uint8Array>();
  /** The reads that have been sent. */
  readonly sent: FileRead[] = [];
  readonly #compilation: Compilation;
  readonly #reads: Map<number | undefined, FileRead[]>;

  constructor(compilation: Compilation) {
    this.#compilation = compilation;
    this.#reads = Map.groupBy(fileReads(compilation.script), ({ call }) => call?.span.start);
  }

  #readsOf({ name, args, span }: CallExpression): FileRead[] {
    // `array` also takes a list.
    if (name === 'array' && this.#textOf(args[0]) === undefined) return [];
    return (this.#reads.get(span.start) ?? []).filter(({ call }) => call?.name === name);
  }

  #textOf(expression: Expression | undefined): string | undefined {
    if (expression?.kind !== 'name') return expression?.kind === 'string' ? expression.value : undefined;
    const lines = this.#compilation.script.statements.filter((line) => line.kind === 'binding');
    return this.#textOf(
      lines.findLast(({ name, span }) => name === expression.name && span.end <= expression.span.start)
        ?.value,
    );
  }

  #bytesOf(file: string): Uint8Array {
    return this.#compilation.files.get(file) ?? new Uint8Array();
  }

  /** One array, or in a loop one for each column that it may be. */
  #arraysOf(call: CallExpression, { file, columns, options, categories }: FileRead): ShapedValues[] {
    const bytes = this.#bytesOf(file);
    const list = ({ values }: Pick<ShapedValues, 'values'>): ShapedValues => ({
      shape: [values.length],
      values,
    });
    const decimal = (['.', ','] as const).find((mark) => mark === options['decimal']);
    const how = { decimal, missing: options['missing'] === 'skip' ? ('skip' as const) : undefined };
    if (call.name === 'image') return [list(readImage(file, bytes))];
    if (call.name === 'array') return [exactly(readArray(bytes, file, this.#textOf(call.args[1])))];
    if (call.name === 'table')
      return [exactly(readTable(bytes, file, { ...how, columns: columns ?? undefined }))];
    return columns?.map((header) => list(readColumn(bytes, file, header, { ...how, categories }))) ?? [];
  }

  /** Names for what a call reads, which are equal for equal numbers: one for each column of a table. */
  contentsOf(call: CallExpression): string[] {
    return this.#readsOf(call).flatMap((read) => {
      if (call.name === 'load' || call.name === 'model') return [read.file];
      const named = read.columns?.map((column) => `${read.file}\n${column}`) ?? [];
      const digests = this.#arraysOf(call, read).flatMap(({ shape, values }) => {
        const width = call.name === 'table' ? (shape[1] ?? 1) : 1;
        return Array.from({ length: width }, (_, column) => {
          const numbers = new Float64Array(values.length / width).map((__, row) =>
            Number(values[row * width + column]),
          );
          return toHex(sha256(new Uint8Array(numbers.buffer)));
        });
      });
      return [...named, ...digests];
    });
  }

  /** Attaches the models that a call may name, with their weights. */
  sendModel(call: CallExpression): void {
    const models = this.#readsOf(call)
      .map(({ file }) => file)
      .filter((file) => looksLikeOnnx(this.#bytesOf(file)));
    for (const file of withWeightFiles(models, this.#compilation.files)) {
      this.sent.push({ file, call, columns: null, options: {} });
      this.attached.set(file, this.#bytesOf(file));
    }
  }

  /** The text that stands for a call in the evaluator's script. Null where the call reads no data file. */
  send(call: CallExpression): string | null {
    const reads = ['load', 'model'].includes(call.name) ? [] : this.#readsOf(call);
    if (reads.length === 0) return null;
    const isNamed = call.name !== 'table' || call.args.length < 2 || reads[0]?.columns;
    const [array, ...others] = reads.flatMap((read) => this.#arraysOf(call, read));
    if (!array || others.length > 0 || !isNamed)
      throw new Problem(
        'wrong-type',
        `Only what is read of a file is sent, and what this ${call.name}(…) reads changes as the script runs. Read it above the block, with the names written out.`,
        { span: call.span },
      );
    this.sent.push(...reads);
    if (['column', 'image'].includes(call.name) && array.values.length <= MOST_WRITTEN_OUT)
      return printList([...array.values]);
    const name = `data-${this.attached.size + 1}.npy`;
    this.attached.set(name, writeNpy(array));
    return `array(${quote(name)})`;
  }
}
