import type { DiagnosticCode } from '../../formats/common/diagnostic.ts';
import type { Situation } from './call.ts';

/** Why SEAL would not make a call. */
export interface Refusal {
  code: DiagnosticCode;
  message: string;
  /** SEAL's own words. */
  seal?: string;
  /** `text`: a slip in the bookkeeping, which no parameters would cure. */
  cure: 'parameters' | 'text';
}

export type Check = (situation: Situation) => Refusal | null;
