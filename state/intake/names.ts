import { isName } from '../../compiler/syntax/lexer.ts';

/** A name for the script, from a column's title or a file's stem. */
export function stepName(title: string, fallback: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  const name = words.slice(0, 4).join('_').slice(0, 32);
  return (
    [name, `${fallback}_${name}`].find((each) => name !== '' && isName(each) && each !== 'pi') ?? fallback
  );
}

export function stemOf(fileName: string): string {
  return fileName.replace(/^.*\//, '').replace(/(?<=.)(?:\.\w{1,6})+$/, '');
}
