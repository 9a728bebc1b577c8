import { type Diagnostic, Problem, START } from '../formats/common/diagnostic.ts';
import type { Files, Scalar } from '../formats/common/values.ts';
import { slotCount } from '../formats/parameters/facts.ts';
import type { Parameters, Scheme } from '../formats/parameters/model.ts';
import { MAX_DEGREE } from '../formats/parameters/tables.ts';
import { type Accuracy, defaultAccuracy, largestOf } from './arrays/accuracy.ts';
import { roundingErrors, shareTolerances } from './arrays/tolerance.ts';
import { findMeanings, type Meanings } from './clear/meaning.ts';
import { sliceSlots } from './clear/slots.ts';
import { check } from './front/check.ts';
import { readSettings } from './front/settings/read.ts';
import { checkSettingsFit, inferScheme } from './front/settings/scheme.ts';
import type { Settings } from './front/settings/settings.ts';
import { withStoredParameters } from './front/settings/stored.ts';
import { movesSlots } from './graph/call-bounds.ts';
import type { Checked, CheckedOutput } from './graph/nodes.ts';
import { Circuit } from './layout/circuit.ts';
import { type Demands, findDemands } from './layout/demand.ts';
import { TermStore } from './layout/terms/store.ts';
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
  readonly demands: Demands;
  /** For each output, the factor by which its aim is eased towards its limit. None is eased at first. */
  readonly easings: readonly number[];
  private meanings = new Map<string, Meanings>();
  private accuraciesOf = new WeakMap<Meanings, Accuracy[]>();
  private readonly circuits = new Map<string, Circuit>();

  constructor({ script, files, scheme, settings, checked }: Subject, easings: readonly number[] = []) {
    this.easings = easings;
    this.script = script;
    this.files = files;
    this.scheme = scheme;
    this.settings = settings;
    this.checked = checked;
    this.demands = findDemands(checked);
  }

  withSettings(changes: Partial<Settings>): Plan {
    const { script, files, scheme, checked } = this;
    return new Plan({ script, files, scheme, checked, settings: { ...this.settings, ...changes } });
  }

  withEasings(easings: readonly number[]): Plan {
    const eased = new Plan(this, easings);
    eased.meanings = this.meanings;
    eased.accuraciesOf = this.accuraciesOf;
    return eased;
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
    const slots = node && to <= slotCount(parameters) && this.meaningsUnder(parameters).of(node);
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
      const largest = slots ? largestOf(sliceSlots(slots, output.from, Math.min(output.to, MAX_DEGREE))) : 0;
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

  circuitUnder(parameters: Parameters): Circuit {
    const key = `${parameters.degree} ${parameters.plainModulus}`;
    const known = this.circuits.get(key);
    if (known) return known;
    const { checked, settings, demands } = this;
    const tolerances = shareTolerances(checked, this.precisions(parameters), settings);
    const circuit = new Circuit({ checked, settings, demands, tolerances, store: new TermStore(parameters) });
    this.circuits.set(key, circuit);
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

export function prepare(script: Script, files: Files): Preparation {
  const { settings, diagnostics, usable } = allSettings(script, files);
  const inferred = inferScheme(script, settings);
  const under = (
    scheme: Scheme,
    why: string,
  ): ReturnType<typeof check> & { scheme: Scheme; why: string } => ({
    ...check(script, { scheme, degree: settings.degree, files }),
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
