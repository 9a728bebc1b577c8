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
    if (!(error instanceof Problem)) throw error;
    // A copy of its own class, as the original may lie in a cache.
    const copy = Object.assign(new Problem(error.code, ''), error, {
      message: `${subject} ${error.message}`,
    });
    throw Object.setPrototypeOf(copy, Object.getPrototypeOf(error) as object) as Problem;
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
