import type { KeySet } from '../../formats/parameters/keys.ts';
import { createEngine, type EngineOptions } from '../engine.ts';
import type { Engine, Report, RunEvent, RunRequest, Saveable, SaveOptions } from '../report.ts';

/** Small and insecure, so that a context takes a few milliseconds. */
export const SMALL = {
  bfv: 'scheme: bfv\ndegree: 1024\ncoeff_modulus: [50, 50, 50]\nplain_modulus: 65537\nsecurity: none\n',
  bgv: 'scheme: bgv\ndegree: 1024\ncoeff_modulus: [50, 50, 50]\nplain_modulus: 65537\nsecurity: none\n',
  ckks: 'scheme: ckks\ndegree: 1024\ncoeff_modulus: [60, 40, 40, 60]\nscale: 2^40\nsecurity: none\n',
} as const;

/** An engine that is handed its own keys back, as the page does. */
export class Bench {
  readonly engine: Engine;
  keys: KeySet | null = null;
  events: RunEvent[] = [];

  constructor(options?: EngineOptions) {
    this.engine = createEngine(options);
  }

  async run(text: string, request: Partial<RunRequest> = {}): Promise<Report> {
    this.events = [];
    const report = await this.engine.run({ text, files: new Map(), keys: this.keys, ...request }, (event) =>
      this.events.push(event),
    );
    if (!report) throw new Error('The run was dropped');
    this.keys = report.keySet;
    return report;
  }

  save(what: Saveable, options: Partial<SaveOptions> = {}): Promise<Uint8Array> {
    return this.engine.save(what, { compression: 'none', consumer: 'node-seal', seeded: false, ...options });
  }
}

/** Each diagnostic as `code@line`, without the warning that `security: none` always brings. */
export function said(report: Report): string[] {
  return report.diagnostics
    .filter(({ code, severity }) => code !== 'insecure-parameters' || severity === 'error')
    .map(({ code, severity, span }) => `${severity === 'warning' ? 'warning ' : ''}${code}@${span.line}`);
}

export function valuesOf(report: Report, name: string): number[] | undefined {
  return report.outputs.find((output) => output.name === name)?.values?.map(Number);
}

export function stepOf(report: Report, name: string): number {
  return report.program!.values.findLast((value) => value.name === name)!.step!;
}

export function statusOf(report: Report, name: string) {
  return report.steps[stepOf(report, name)].status;
}
