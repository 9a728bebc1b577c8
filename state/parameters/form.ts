import type { Choice, SettingName } from '../../compiler/compilation.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import type { Script, Setting } from '../../compiler/syntax/tree.ts';
import type { Diagnostic, DiagnosticCode } from '../../formats/common/diagnostic.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import type { Parameters, Scheme, Security } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { defaultPrimes, isDegree, maxModulusBits } from '../../formats/parameters/tables.ts';
import type { Analysis } from '../../workers/analysis.ts';

/** What the parameter form shows. It holds as much as is known, also while the parameters are invalid. */
export interface Form {
  /** Each setting's value as the script writes it. */
  written: Partial<Record<string, string>>;
  chosen: Partial<Record<SettingName, Choice>>;
  scheme: Scheme;
  degree: number | null;
  security: Security;
  /** As a list in the script holds them: bit sizes, or the primes themselves. */
  chain: bigint[];
  chainBits: number;
  /** The most bits that the security level allows. Null without a degree, or without security. */
  bound: number | null;
  /** The SEAL file that the script takes its parameters from. */
  file: string | null;
  /** Null while they are invalid. */
  parameters: Parameters | null;
}

export const SCHEMES: readonly Scheme[] = ['bfv', 'bgv', 'ckks'];
export const SECURITIES: readonly Security[] = [128, 192, 256, 'none'];

export function settingsOf(script: Script): Setting[] {
  return script.statements.filter((statement) => statement.kind === 'setting');
}

export function writtenSettings(script: Script): Form['written'] {
  return Object.fromEntries(
    settingsOf(script)
      .toReversed()
      .map(({ name, valueSpan }) => [name, script.text.slice(valueSpan.start, valueSpan.end)]),
  );
}

/** A prime is 1 modulo twice the degree, so a smaller number in a chain was meant as bits. */
export const LEAST_PRIME = 2 * 1024 + 1;

export function bitsOfLink(link: bigint): number {
  return link >= LEAST_PRIME ? bitLength(link) : Number(link);
}

/** Null unless the text is a list of whole numbers. */
function listIn(text: string): bigint[] | null {
  const [setting] = settingsOf(parse(`list: ${text}`).script);
  if (setting?.value.kind !== 'list') return null;
  const links = setting.value.items.map((item) => (item.kind === 'number' ? item.value : null));
  return links.every((link) => typeof link === 'bigint') ? links : null;
}

function sizesOf(primes: readonly bigint[]): bigint[] {
  return primes.map((prime) => BigInt(bitLength(prime)));
}

function chainOf({
  written,
  chosen,
  degree,
  security,
  parameters,
}: Omit<Form, 'chain' | 'chainBits'>): bigint[] {
  const text = written.coeff_modulus ?? chosen.coeff_modulus?.text ?? '';
  if (text.toLowerCase() === 'default' && degree !== null) return sizesOf(defaultPrimes(degree, security));
  return listIn(text) ?? sizesOf(parameters?.primes ?? []);
}

/** A product of small primes can be a bit shorter than the sum of their sizes, and SEAL goes by the product. */
function totalBits(chain: readonly bigint[], parameters: Parameters | null): number {
  const sizes = chain.map(bitsOfLink);
  if (parameters?.primes.map(bitLength).join() === sizes.join()) return modulusBits(parameters);
  return sizes.reduce((sum, bits) => sum + bits, 0);
}

function degreeOf(text: string | undefined, parameters: Parameters | null): number | null {
  return isDegree(Number(text)) ? Number(text) : (parameters?.degree ?? null);
}

function fileOf(settings: readonly Setting[]): string | null {
  const source = settings.find((setting) => setting.name === 'parameters')?.value;
  return source?.kind === 'string' ? source.value : null;
}

export function readForm(script: Script, analysis: Analysis | null): Form {
  const settings = settingsOf(script).toReversed();
  const written = writtenSettings(script);
  const choices = analysis?.choices.filter((choice) => written[choice.setting] === undefined) ?? [];
  const chosen: Form['chosen'] = Object.fromEntries(choices.map((choice) => [choice.setting, choice]));
  const parameters = analysis?.program?.parameters ?? null;
  const scheme =
    SCHEMES.find((known) => known === written.scheme?.toLowerCase()) ?? analysis?.scheme ?? 'bfv';
  const security = SECURITIES.find((level) => String(level) === written.security?.toLowerCase()) ?? 128;
  const degree = degreeOf(written.degree ?? chosen.degree?.text, parameters);
  const bound = degree === null || security === 'none' ? null : maxModulusBits(degree, security);
  const known = { written, chosen, scheme, degree, security, bound, file: fileOf(settings), parameters };
  const chain = chainOf(known);
  return { ...known, chain, chainBits: totalBits(chain, parameters) };
}

const ABOUT_PARAMETERS: readonly DiagnosticCode[] = ['invalid-parameters', 'insecure-parameters', 'too-deep'];

/** The diagnostics that the form shows: the others belong to a step. */
export function formDiagnostics(script: Script, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const spans = settingsOf(script)
    .filter((setting) => !/_keys?$/.test(setting.name))
    .map((setting) => setting.span);
  return diagnostics.filter(
    ({ code, span }) =>
      ABOUT_PARAMETERS.includes(code) ||
      (span.end > 0 && spans.some(({ start, end }) => start <= span.start && span.start < end)),
  );
}
