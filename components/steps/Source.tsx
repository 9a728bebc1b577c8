import type { ReactNode } from 'react';
import { indentOf } from '../../editing/assist/indentation.ts';
import styles from './StepRow.module.css';

/** No row is wide enough for more, and a list can hold a million numbers. */
const MOST_CHARACTERS = 400;
const MOST_LINES = 8;
const KEYWORD = /^(?:def|for|return)(?=\s+[^=\s])/;
const CALLED = /([\p{ID_Start}_]\p{ID_Continue}*)(?=\()/u;

/** Script text on one line, with the names of calls set off. */
export function Source({ text }: { text: string }): ReactNode {
  const shown =
    text.slice(0, MOST_CHARACTERS).replace(/\s*\n\s*/g, ' ') + (text.length > MOST_CHARACTERS ? '…' : '');
  return shown.split(CALLED).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <b key={index} className={styles.called}>
        <wbr />
        {piece}
      </b>
    ),
  );
}

/** A function or a loop, line by line. */
export function BlockSource({
  text,
  mostLines = MOST_LINES,
}: {
  text: string;
  mostLines?: number;
}): ReactNode {
  const lines = text.split(/\r\n|\r|\n/).filter((line) => line.trim() !== '');
  const shown = lines.length > mostLines ? lines.slice(0, mostLines - 1) : lines;
  const indents = [...new Set(lines.map((line) => indentOf(line).length))].toSorted((a, b) => a - b);
  return (
    <span className={`${styles.code} ${styles.lines}`}>
      {shown.map((line, index) => {
        const code = line.trim();
        const keyword = KEYWORD.exec(code)?.[0] ?? '';
        return (
          <span
            key={index}
            className={/^["#]/.test(code) ? 'muted' : undefined}
            style={{ marginLeft: `${2 * indents.indexOf(indentOf(line).length)}ch` }}
          >
            <b className={styles.keyword}>{keyword}</b>
            <Source text={code.slice(keyword.length)} />
          </span>
        );
      })}
      {shown.length < lines.length && (
        <span className="muted">and {lines.length - shown.length} more lines</span>
      )}
    </span>
  );
}
