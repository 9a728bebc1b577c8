// Links into the manual, for views that must not load it.
import type { DiagnosticCode } from '../formats/common/diagnostic.ts';
import { routeHash } from './view.ts';

/** Stands for a page in a link to the definition of a name, wherever the manual has that. */
export const DEFINITIONS = 'name';

export function manualHash(page: string, anchor?: string): string {
  return routeHash('manual', anchor ? `${page}/${anchor}` : page);
}

export function hashOfName(name: string): string {
  return manualHash(DEFINITIONS, name.toLowerCase());
}

export function hashOfCode(code: DiagnosticCode): string {
  return manualHash('diagnostics', code);
}
