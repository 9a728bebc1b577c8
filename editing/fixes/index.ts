import type { Compilation } from '../../compiler/compilation.ts';
import { foreignSettings } from '../../compiler/front/settings/scheme.ts';
import { type Plan, prepare } from '../../compiler/plan.ts';
import type { Step } from '../../compiler/program.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import {
  applyEdits,
  type Diagnostic,
  type DiagnosticCode,
  type Fix,
} from '../../formats/common/diagnostic.ts';
import { explainUnknownNames } from '../edits/unknown-names.ts';
import { clientFixes } from './client.ts';
import { harmfulCallFixes, needlessRescaleFixes } from './harmful.ts';
import { localFixes } from './local.ts';
import { coarserPrecisionFixes, isTiedToFiles, parameterFixes } from './parameters.ts';
import { siteOf } from './site.ts';
import { switchFixes } from './switches.ts';
import { unblockingFixes } from './unblocking.ts';
import { Verifier } from './verify.ts';

const FOUND_IN_THE_RUN: ReadonlySet<DiagnosticCode> = new Set([
  'noise-exhausted',
  'plain-overflow',
  'ckks-overflow',
  'precision-lost',
]);
const CURED_BY_PARAMETERS: ReadonlySet<DiagnosticCode> = new Set([
  ...FOUND_IN_THE_RUN,
  'invalid-parameters',
  'insecure-parameters',
  'no-batching',
  'too-deep',
  'too-many-values',
  'chain-exhausted',
  'scale-out-of-bounds',
  'thin-margin',
]);
/** These have other causes too, and are about parameters only where a step is refused. */
const CURED_AT_A_STEP: ReadonlySet<DiagnosticCode> = new Set(['value-out-of-range', 'missing-key']);

const CURED_IN_THE_TEXT: ReadonlySet<DiagnosticCode> = new Set([
  'transparent',
  'scale-mismatch',
  'level-mismatch',
]);

/** What a division, a root or a maximum under encryption can end in. */
const CURED_BY_THE_CLIENT: ReadonlySet<DiagnosticCode> = new Set([
  'too-deep',
  'chain-exhausted',
  'too-many-values',
  'value-out-of-range',
  'wrong-scheme',
]);

function otherSchemeFixes(plan: Plan): Fix[] {
  const { script, scheme, settings, files } = plan;
  const other = scheme === 'ckks' ? 'bfv' : 'ckks';
  const dropped = [...foreignSettings(other), 'degree', 'coeff_modulus'] as const;
  const edits = setSettings(script, {
    scheme: other,
    ...Object.fromEntries(dropped.map((name) => [name, null])),
  });
  const { diagnostics } = prepare(parse(applyEdits(script.text, edits)).script, files);
  if (isTiedToFiles(plan) || diagnostics.some(({ code }) => code === 'wrong-scheme')) return [];
  const weakens = settings.integers !== 'signed';
  return [
    {
      title: `Use ${other.toUpperCase()}, with all its parameters chosen anew`,
      edits,
      ...(weakens && { weakens }),
    },
  ];
}

/** With no scheme given, a comparison makes it CKKS, also where all numbers are whole. */
function exactOrderFixes(plan: Plan): Fix[] {
  const fixes = plan.settings.scheme ? [] : otherSchemeFixes(plan);
  return fixes.map((fix) => ({ ...fix, title: 'Use BFV, which compares whole numbers exactly' }));
}

/** Signed integers give nothing up: they are the only way to hold a negative value. Wrapping ones do. */
function meaningFixes({ script }: Plan, { code }: Diagnostic, negative: boolean): Fix[] {
  if (negative && (code === 'plain-overflow' || code === 'value-out-of-range'))
    return [{ title: 'Use signed integers', edits: setSettings(script, { integers: 'signed' }) }];
  return code === 'plain-overflow'
    ? [{ title: 'Let integers wrap', edits: setSettings(script, { integers: 'modular' }), weakens: true }]
    : [];
}

/** Works each kind of fix out once, and only if some diagnostic asks for it: a search takes a while. */
class Fixer {
  private readonly compilation: Compilation;
  private prepared?: Plan;
  private readonly verifier: Verifier;
  /** By whether they must reach the aims. */
  private readonly parameters = new Map<boolean, Fix[]>();
  private unblocking?: Fix[];
  private coarser?: Fix[];
  private scheme?: Fix[];
  private switches?: Fix[];
  private exact?: Fix[];
  private client?: Fix[];

  constructor(compilation: Compilation) {
    this.compilation = compilation;
    this.verifier = new Verifier(compilation);
  }

  withFixes(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const proposed = diagnostics.map((diagnostic) => [diagnostic, this.proposalsFor(diagnostic)] as const);
    this.verifier.tryTogether(
      proposed.flatMap(([diagnostic, [first]]) =>
        first && !first.weakens ? [[diagnostic, first] as const] : [],
      ),
    );
    return proposed.map(([diagnostic, fixes]) => ({
      ...diagnostic,
      fixes: this.verifier.ranked(diagnostic, fixes),
    }));
  }

  private proposalsFor(diagnostic: Diagnostic): Fix[] {
    const { script, program } = this.compilation;
    const step = program?.steps[diagnostic.step ?? -1];
    // The compiler foresees every refusal but some transparent results.
    const isRefused = step?.status === 'refused' || diagnostic.code === 'transparent';
    const local =
      program && step && isRefused ? localFixes(siteOf(script, program, step), diagnostic.code) : [];
    const all = this.proposals({ ...diagnostic, fixes: [...diagnostic.fixes, ...local] }, step);
    all.push(...this.clientFixes(diagnostic));
    return all.filter((fix, index) => all.findIndex(({ title }) => title === fix.title) === index);
  }

  private clientFixes({ code, severity, message }: Diagnostic): Fix[] {
    // Of the limits, only those that advise it are worth a second compilation.
    const mayCure = CURED_BY_THE_CLIENT.has(code) || (code === 'limit' && message.includes('reveal('));
    if (severity !== 'error' || !mayCure) return [];
    return (this.client ??= clientFixes(this.compilation));
  }

  private proposals(diagnostic: Diagnostic, step: Step | undefined): Fix[] {
    const { code, fixes } = diagnostic;
    if (step && CURED_IN_THE_TEXT.has(code)) return this.textFixes(diagnostic, step);
    if (code === 'wrong-scheme') return [...fixes, ...(this.scheme ??= otherSchemeFixes(this.plan))];
    if (code === 'too-close') return [...fixes, ...(this.exact ??= exactOrderFixes(this.plan))];
    if (!CURED_BY_PARAMETERS.has(code) && !(CURED_AT_A_STEP.has(code) && step?.status === 'refused'))
      return fixes;
    return this.settingFixes(diagnostic, step);
  }

  private textFixes({ code, fixes }: Diagnostic, step: Step): Fix[] {
    const { script, program } = this.compilation;
    if (!program || code === 'transparent') return fixes;
    return [...needlessRescaleFixes(script, program, step), ...fixes];
  }

  private settingFixes(diagnostic: Diagnostic, step: Step | undefined): Fix[] {
    const { code, fixes } = diagnostic;
    const negative = this.isNegativeButUnsigned(step);
    const parameters = negative ? [] : this.parameterFixes(code);
    const harmful = this.harmfulCallFixes(diagnostic, step, !negative && parameters.length === 0);
    const switches = code === 'noise-exhausted' ? (this.switches ??= switchFixes(this.compilation)) : [];
    const isOutOfReach = code === 'precision-lost' && parameters.length + harmful.length === 0;
    return [
      ...fixes,
      ...harmful,
      ...switches,
      ...parameters,
      ...meaningFixes(this.plan, diagnostic, negative),
      ...(isOutOfReach ? (this.coarser ??= coarserPrecisionFixes(this.plan, this.compilation)) : []),
    ];
  }

  private parameterFixes(code: DiagnosticCode): Fix[] {
    const forAims = code === 'thin-margin' || code === 'precision-lost';
    const fixes = this.parameters.get(forAims) ?? parameterFixes(this.plan, this.compilation, forAims);
    this.parameters.set(forAims, fixes);
    return fixes;
  }

  private harmfulCallFixes({ code }: Diagnostic, step: Step | undefined, stuck: boolean): Fix[] {
    const { script, program } = this.compilation;
    const suspects = FOUND_IN_THE_RUN.has(code) || (code === 'scale-out-of-bounds' && step?.op === 'encode');
    if (!program) return [];
    const causes = step && (suspects || stuck) ? harmfulCallFixes(script, program, step) : [];
    if (causes.length > 0 || !stuck || code === 'thin-margin') return causes;
    return (this.unblocking ??= unblockingFixes(this.compilation));
  }

  private get plan(): Plan {
    return (this.prepared ??= prepare(this.compilation.script, this.compilation.files).plan);
  }

  private isNegativeButUnsigned(step: Step | undefined): boolean {
    const { program, meanings } = this.compilation;
    const slots = meanings[step?.value ?? -1];
    return (
      program?.parameters.integers === 'unsigned' &&
      !!slots &&
      (slots.rest < 0 || slots.head.some((value) => value < 0))
    );
  }
}

const fixers = new WeakMap<Compilation, Fixer>();

/** Gives each diagnostic the fixes that were tried and found to work, the best first. */
export function withFixes(compilation: Compilation, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const fixer = fixers.get(compilation) ?? new Fixer(compilation);
  fixers.set(compilation, fixer);
  return fixer.withFixes(explainUnknownNames(compilation.script, diagnostics));
}
