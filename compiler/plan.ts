import { type Diagnostic, Problem, START } from '../formats/common/diagnostic.ts';
import type { Files, Scalar } from '../formats/common/values.ts';
import { slotCount } from '../formats/parameters/facts.ts';
import type { Parameters, Scheme } from '../formats/parameters/model.ts';
import { MAX_DEGREE } from '../formats/parameters/tables.ts';
import { type Accuracy, defaultAccuracy, largestOf } from './arrays/accuracy.ts';
import { decryptedPrecisions } from './arrays/client.ts';
import { findMeanings, type Meanings } from './arrays/meaning.ts';
import type { Rewritten } from './arrays/rewrite.ts';
import { type Goals, simplify } from './arrays/simplify.ts';
import { isSecretApproximation, roundingErrors } from './arrays/tolerance.ts';
import { sliceSlots } from './clear/slots.ts';
import { check } from './front/check.ts';
import type { Surroundings } from './front/scope.ts';
import { readSettings } from './front/settings/read.ts';
import { checkSettingsFit, inferScheme } from './front/settings/scheme.ts';
import type { Settings } from './front/settings/settings.ts';
import { withStoredParameters } from './front/settings/stored.ts';
import { movesSlots } from './graph/call-bounds.ts';
import type { Checked, CheckedOutput, Node } from './graph/nodes.ts';
import { type Circuit, layOut } from './layout/circuit.ts';
import type { Script } from './syntax/tree.ts';

export interface Subject {
  script: Script;
  files: Files;
  scheme: Scheme;
  settings: Settings;
  checked: Checked;
}

/** A checked script, ready to be tried under one set of parameters after another. It keeps what they share. */
export class Plan implements Subject {
  readonly script: Script;
  readonly files: Files;
  readonly scheme: Scheme;
  readonly settings: Settings;
  readonly checked: Checked;
  readonly approximates: boolean;
  /** For each output, the factor by which its aim is eased towards its limit. None is eased at first. */
  readonly easings: readonly number[];
  private meanings = new Map<string, Meanings>();
  private accuraciesOf = new WeakMap<Meanings, Accuracy[]>();
  private readonly targetsOf = new WeakMap<Meanings, Map<Node, number>>();
  /** Without approximations, these do not hang on the precision, and all plans of a script share them. */
  private graphs = new Map<Meanings | null, Rewritten>();
  private circuits = new WeakMap<Rewritten, Map<string, Circuit>>();

  constructor({ script, files, scheme, settings, checked }: Subject, easings: readonly number[] = []) {
    this.easings = easings;
    this.script = script;
    this.files = files;
    this.scheme = scheme;
    this.settings = settings;
    this.checked = checked;
    this.approximates = scheme === 'ckks' && checked.nodes.some(isSecretApproximation);
  }

  withSettings(changes: Partial<Settings>): Plan {
    const { script, files, scheme, checked } = this;
    return this.sharing(
      new Plan({ script, files, scheme, checked, settings: { ...this.settings, ...changes } }),
    );
  }

  private sharing(plan: Plan): Plan {
    if (!this.approximates) [plan.graphs, plan.circuits] = [this.graphs, this.circuits];
    return plan;
  }

  withEasings(easings: readonly number[]): Plan {
    const eased = new Plan(this, easings);
    eased.meanings = this.meanings;
    eased.accuraciesOf = this.accuraciesOf;
    return this.sharing(eased);
  }

  meaningsUnder(parameters: Parameters): Meanings {
    const wraps = this.checked.nodes.some(
      (node) => node.type === 'call' && (movesSlots(node) || node.encoding === 'coefficients'),
    );
    const key = `${wraps && parameters.degree} ${parameters.plainModulus}`;
    const meanings = this.meanings.get(key) ?? findMeanings(this.checked, this.settings, parameters);
    this.meanings.set(key, meanings);
    return meanings;
  }

  expected({ node, from, to }: CheckedOutput, parameters: Parameters): Scalar[] | null {
    const slots =
      node && to <= Math.max(node.length, slotCount(parameters)) && this.meaningsUnder(parameters).of(node);
    return slots ? sliceSlots(slots, from, to) : null;
  }

  accuracies(parameters: Parameters): Accuracy[] {
    const { checked } = this;
    const given = this.scheme === 'ckks' ? this.settings.precision : 0;
    if (given !== undefined) return checked.outputs.map(() => ({ aim: given, limit: given }));
    const meanings = this.meaningsUnder(parameters);
    const known = this.accuraciesOf.get(meanings);
    if (known) return known;
    const rounding = roundingErrors(checked, meanings.of);
    const accuracies = checked.outputs.map((output) => {
      const slots = output.node && meanings.of(output.node);
      const largest = slots
        ? largestOf(
            sliceSlots(slots, output.from, Math.min(output.to, Math.max(MAX_DEGREE, slots.head.length))),
          )
        : 0;
      return defaultAccuracy(output.node && largest < 1 && largest <= rounding(output.node) ? 0 : largest);
    });
    this.accuraciesOf.set(meanings, accuracies);
    return accuracies;
  }

  /** The error that parameters and approximations are chosen for, in each output. */
  precisions(parameters: Parameters): number[] {
    return this.accuracies(parameters).map(({ aim, limit }, index) =>
      Math.min(limit, aim * (this.easings[index] ?? 1)),
    );
  }

  reachesAims(parameters: Parameters): boolean {
    return this.accuracies(parameters).every(
      ({ aim, limit }, index) => aim === limit || (this.easings[index] ?? 1) === 1,
    );
  }

  /** The error allowed in each secret value that is decrypted: an output, or what the client computes one from. */
  targets(parameters: Parameters): ReadonlyMap<Node, number> {
    const meanings = this.meaningsUnder(parameters);
    const known = this.targetsOf.get(meanings);
    if (known) return known;
    const targets = decryptedPrecisions(this.checked, this.precisions(parameters), meanings);
    this.targetsOf.set(meanings, targets);
    return targets;
  }

  /** The arrays stage. */
  graphUnder(parameters: Parameters): Rewritten {
    const key = this.approximates ? this.meaningsUnder(parameters) : null;
    const goals = (): Goals => ({
      outputs: this.precisions(parameters),
      decrypted: this.approximates ? this.targets(parameters) : new Map(),
    });
    const graph =
      this.graphs.get(key) ?? simplify(this.checked, this.settings, this.scheme === 'ckks' ? goals() : null);
    this.graphs.set(key, graph);
    return graph;
  }

  /** The layout stage. */
  circuitUnder(parameters: Parameters): Circuit {
    const graph = this.graphUnder(parameters);
    const key = `${parameters.degree} ${parameters.plainModulus}`;
    const circuits = this.circuits.get(graph) ?? new Map<string, Circuit>();
    const circuit = circuits.get(key) ?? layOut(graph, parameters);
    this.circuits.set(graph, circuits.set(key, circuit));
    return circuit;
  }
}

export interface Preparation {
  plan: Plan;
  diagnostics: Diagnostic[];
  /** Why the scheme was chosen. Null where the script sets it. */
  schemeWhy: string | null;
  /** False where a setting that decides the parameters could not be read. */
  usable: boolean;
}

function allSettings(
  script: Script,
  files: Files,
): { settings: Settings; diagnostics: Diagnostic[]; usable: boolean } {
  const { settings, diagnostics } = readSettings(script, files);
  const usable = diagnostics.every(({ code }) => code === 'syntax');
  try {
    return { settings: withStoredParameters(settings, files), diagnostics, usable };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return {
      settings,
      diagnostics: [...diagnostics, error.at(settings.spans.parameters ?? START)],
      usable: false,
    };
  }
}

function wrongSchemes({ diagnostics }: { diagnostics: Diagnostic[] }): Diagnostic[] {
  return diagnostics.filter(({ code }) => code === 'wrong-scheme');
}

export function prepare(script: Script, files: Files, cutLoop?: Surroundings['cutLoop']): Preparation {
  const { settings, diagnostics, usable } = allSettings(script, files);
  const inferred = inferScheme(script, settings);
  const under = (
    scheme: Scheme,
    why: string,
  ): ReturnType<typeof check> & { scheme: Scheme; why: string } => ({
    ...check(script, { scheme, degree: settings.degree, files, cutLoop }),
    scheme,
    why,
  });
  const first = under(settings.scheme ?? inferred.scheme, inferred.why);
  const [fraction] = settings.scheme || inferred.firm ? [] : wrongSchemes(first);
  const {
    scheme,
    checked,
    why,
    diagnostics: found,
  } = fraction ? under('ckks', `Line ${fraction.span.line} has values that are not whole.`) : first;
  return {
    plan: new Plan({ script, files, scheme, settings, checked }),
    diagnostics: [...diagnostics, ...checkSettingsFit(script, settings, scheme), ...found],
    schemeWhy: settings.scheme ? null : why,
    usable,
  };
}
