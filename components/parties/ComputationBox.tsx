import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { parse } from '../../compiler/syntax/parser.ts';
import { TextArea } from '../ui/fields.tsx';
import styles from './parties.module.css';

const ROWS = { least: 4, most: 14 };

/** How many lines come before the computation: the settings, and the inputs as they were sent. */
function preambleOf(text: string): number {
  const first = parse(text).script.statements.find(
    (statement) =>
      statement.kind !== 'setting' &&
      !(
        statement.kind === 'binding' &&
        statement.value.kind === 'call' &&
        /^(load|unpack)$/.test(statement.value.name)
      ),
  );
  return first ? first.span.line - 1 - first.commentsAbove.length : 0;
}

/** The evaluator's script. It opens scrolled to what is computed, as that is what there is to edit. */
export function ComputationBox({
  text,
  onChange,
}: {
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [above] = useState(() => preambleOf(text));
  const lines = text.split('\n').length;
  useLayoutEffect(() => {
    if (box.current)
      box.current.scrollTop = above * Number.parseFloat(getComputedStyle(box.current).lineHeight);
  }, [above]);
  return (
    <>
      <TextArea
        ref={box}
        mono
        wrap="off"
        aria-label="Computation"
        className={styles.script}
        rows={Math.max(Math.min(ROWS.most, lines - above), Math.min(ROWS.least, lines))}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      {above > 0 && (
        <p className={styles.hint}>Scroll up for its settings, and the lines that load the inputs.</p>
      )}
    </>
  );
}
