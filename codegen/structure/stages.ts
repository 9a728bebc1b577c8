// Calls become a table of stages in the manifest, which one helper works through.
import type { Scalar } from '../../formats/common/values.ts';
import { mapData } from '../plan/inputs.ts';
import type { ExportCall, TableStage } from '../plan/model.ts';
import { isRotation } from './ladders.ts';

const SWITCHES: ReadonlySet<ExportCall['op']> = new Set(['mod_switch_to', 'mod_switch_to_next']);
export const PRODUCTS: ReadonlySet<ExportCall['op']> = new Set(['multiply', 'square']);
/** What a stage does after its sum, in this order. */
const ENDINGS: Partial<Record<ExportCall['op'], number>> = {
  add_plain: 1,
  sub_plain: 1,
  relinearize: 2,
  rotate_rows: 3,
  rotate_vector: 3,
  rotate_columns: 4,
  rescale_to_next: 5,
};
const OPERATIONS = new Set([
  ...SWITCHES,
  ...PRODUCTS,
  ...Object.keys(ENDINGS),
  'add',
  'sub',
  'negate',
  'multiply_plain',
]);

/** `stored` are the constants of the weights file. */
export function fitsStage({ op, operands, result }: ExportCall, stored: ReadonlySet<ExportCall>): boolean {
  return (
    OPERATIONS.has(op) &&
    result.kind === 'ciphertext' &&
    operands.every((operand) => operand.result.kind === 'ciphertext' || stored.has(operand))
  );
}

interface DraftTerm {
  factors: ExportCall[];
  weight: ExportCall | null;
  times: number;
}

interface Draft {
  terms: DraftTerm[];
  level: number;
  endings: ExportCall[];
}

/** A table's constants, each once. */
class Constants {
  readonly all: ExportCall[] = [];
  readonly #places = new Map<ExportCall, number>();
  readonly #negatives: Map<ExportCall, ExportCall>;

  /** Tables share `negatives`, so that those of tiles have the very same constants. */
  constructor(negatives: Map<ExportCall, ExportCall>) {
    this.#negatives = negatives;
  }

  placeOf(constant: ExportCall | null): number | null {
    if (constant && !this.#places.has(constant)) this.#places.set(constant, this.all.push(constant) - 1);
    return (constant && this.#places.get(constant)) ?? null;
  }

  /** The helper only adds, so what is subtracted changes its sign. */
  offsetOf({ endings: [first] }: Draft): number | null {
    const [, constant = null] = first?.operands ?? [];
    if (!constant?.data || first?.op !== 'sub_plain') return this.placeOf(constant);
    const negative = this.#negatives.get(constant) ?? {
      ...constant,
      data: mapData(constant.data, (value): Scalar => -value),
    };
    this.#negatives.set(constant, negative);
    return this.placeOf(negative);
  }
}

/** A call joins the stage of its operand where nothing else reads that, so the helper does just what the calls did. */
class StageWriter {
  /** By the call whose result each gives. */
  readonly drafts = new Map<ExportCall, Draft>();
  readonly #region: ReadonlySet<ExportCall>;
  readonly #results: ReadonlySet<ExportCall>;
  readonly #readers: Map<ExportCall, ExportCall[]>;

  constructor(
    region: readonly ExportCall[],
    results: ReadonlySet<ExportCall>,
    readers: Map<ExportCall, ExportCall[]>,
  ) {
    this.#region = new Set(region);
    this.#results = results;
    this.#readers = readers;
    for (const node of region) {
      if (!SWITCHES.has(node.op) || results.has(node)) this.drafts.set(node, this.#draftOf(node));
    }
  }

  /** The helper switches each factor down to the level of its stage. */
  #unswitched(node: ExportCall): ExportCall {
    const [operand] = node.operands;
    return operand && SWITCHES.has(node.op) && this.#region.has(node) ? this.#unswitched(operand) : node;
  }

  #product(factors: ExportCall[], weight: ExportCall | null = null): DraftTerm {
    return { factors: factors.map((factor) => this.#unswitched(factor)), weight, times: 1 };
  }

  /** The operand's own stage where it can go on, or else a new one that starts from it. */
  #continued(operand: ExportCall, reader: ExportCall, canGoOn: (draft: Draft) => boolean): Draft {
    const draft = this.drafts.get(operand);
    const isShared =
      this.#results.has(operand) || this.#readers.get(operand)?.some((each) => each !== reader);
    if (!draft || !canGoOn(draft) || isShared)
      return { terms: [this.#product([operand])], level: operand.result.level ?? 0, endings: [] };
    this.drafts.delete(operand);
    return draft;
  }

  #term(operand: ExportCall, reader: ExportCall, times: number): DraftTerm[] {
    const isOneTerm = ({ terms, endings }: Draft): boolean =>
      endings.length === 0 && terms.length === 1 && terms.every((term) => Math.abs(term.times * times) <= 2);
    return this.#continued(operand, reader, isOneTerm).terms.map((term) => ({
      ...term,
      times: term.times * times,
    }));
  }

  #termsOf(node: ExportCall, a: ExportCall, b: ExportCall): DraftTerm[] {
    const { op } = node;
    if (op === 'negate') return this.#term(a, node, -1);
    if (op === 'multiply_plain') return [this.#product([a], b)];
    if (op !== 'add' && op !== 'sub') return [this.#product(PRODUCTS.has(op) ? [a, b] : [a])];
    if (a === b && op === 'add') return this.#term(a, node, 2);
    const { terms } = this.#continued(a, node, ({ endings }) => endings.length === 0);
    return [...terms, ...this.#term(b, node, op === 'sub' ? -1 : 1)];
  }

  #draftOf(node: ExportCall): Draft {
    const [a = node, b = a] = node.operands;
    const rank = ENDINGS[node.op];
    if (!rank) return { terms: this.#termsOf(node, a, b), level: node.result.level ?? 0, endings: [] };
    const draft = this.#continued(a, node, ({ endings }) =>
      endings.every(({ op }) => (ENDINGS[op] ?? 0) < rank),
    );
    return { ...draft, endings: [...draft.endings, node] };
  }
}

/** What a helper takes in place of the region's calls. The stages leave the `results`, in the order of the region. */
export function tableOf(
  region: readonly ExportCall[],
  results: ReadonlySet<ExportCall>,
  readers: Map<ExportCall, ExportCall[]>,
  negatives: Map<ExportCall, ExportCall>,
): Pick<ExportCall, 'operands' | 'weights' | 'stages' | 'steps'> {
  const { drafts } = new StageWriter(region, results, readers);
  const constants = new Constants(negatives);
  const all = [...drafts.values()];
  const reads = all.map(({ terms }) => terms.flatMap(({ factors }) => factors));
  const operands = [...new Set(reads.flat())].filter((factor) => !drafts.has(factor));
  const places = new Map([...operands, ...drafts.keys()].map((node, place) => [node, place]));
  const placeOf = (node: ExportCall): number => places.get(node) ?? 0;
  const lastRead = new Map(reads.flatMap((factors, stage) => factors.map((factor) => [factor, stage])));
  const stages = all.map((draft, stage): TableStage => ({
    level: draft.level,
    terms: draft.terms.map(({ factors, weight, times }) => ({
      of: factors.map(placeOf),
      weight: constants.placeOf(weight),
      times,
    })),
    offset: constants.offsetOf(draft),
    relinearize: draft.endings.some(({ op }) => op === 'relinearize'),
    turn: draft.endings.find(isRotation)?.numbers[0] ?? 0,
    swap: draft.endings.some(({ op }) => op === 'rotate_columns'),
    rescale: draft.endings.some(({ op }) => op === 'rescale_to_next'),
    frees: [...new Set(reads[stage])]
      .filter((factor) => lastRead.get(factor) === stage && !results.has(factor))
      .map(placeOf),
  }));
  return { operands, weights: constants.all, stages, steps: region.flatMap((node) => node.steps) };
}
