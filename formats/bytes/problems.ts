import { type DiagnosticCode, Problem } from '../common/diagnostic.ts';

/*
 * Code that reads bytes does not know the file's name, so that its results can be cached by the bytes alone.
 * It words a problem as the rest of a sentence ("is cut short"), and `about` puts the name in front.
 */

export function badFile(rest: string): Problem {
  return new Problem('bad-file', rest);
}

export function damaged(why: string, code: DiagnosticCode = 'bad-file'): Problem {
  return new Problem(code, `is damaged: ${why}. Save or copy it again.`);
}

export function cutShort(detail: string, code: DiagnosticCode = 'bad-file'): Problem {
  return new Problem(code, `is cut short: ${detail}. Download or copy it again.`);
}

export function aboutSubject<T>(subject: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem
      ? new Problem(error.code, `${subject} ${error.message}`, error.details)
      : error;
  }
}

export function about<T>(name: string, read: () => T): T {
  return aboutSubject(`"${name}"`, read);
}

/** Libraries throw what they like at bad bytes. This turns it into a problem of ours. */
export function guarded<T>(read: () => T, instead: () => Problem): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? error : instead();
  }
}
