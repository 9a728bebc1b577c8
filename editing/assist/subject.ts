import { lineStart } from '../../compiler/syntax/setting-edits.ts';
import { type Binding, type Script, type Statement, walk } from '../../compiler/syntax/tree.ts';
import type { Span } from '../../formats/common/diagnostic.ts';
import { contextAt } from './context.ts';
import {
  describeCallable,
  findCallable,
  findSetting,
  OUTPUT_HELP,
  type Signature,
  signatureOf,
} from './help.ts';

/** What the pointer is on: one of the user's names, or a word of the language. */
export type Subject =
  { kind: 'value'; span: Span; binding: Binding } | { kind: 'word'; span: Span; title: string; help: string };

function holds(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** A comment at the end of a statement's line counts as part of it. */
export function statementAt({ text, statements }: Script, offset: number): Statement | undefined {
  const start = lineStart(text, offset);
  return statements.findLast(({ span }) => span.end >= start && lineStart(text, span.start) <= offset);
}

/** A name may be bound many times, and means its last binding above. */
function usage({ statements }: Script, user: Statement, name: string, span: Span): Subject | null {
  const binding = statements.findLast(
    (other): other is Binding =>
      other.kind === 'binding' && other.name === name && other.span.start < user.span.start,
  );
  return binding ? { kind: 'value', span, binding } : null;
}

function firstWord(
  { span }: Statement,
  title: string,
  help: string | undefined,
  offset: number,
): Subject | null {
  const word = { ...span, end: span.start + title.length };
  return help !== undefined && holds(word, offset) ? { kind: 'word', span: word, title, help } : null;
}

function inBinding(script: Script, binding: Binding, offset: number): Subject | null {
  if (holds(binding.nameSpan, offset)) return { kind: 'value', span: binding.nameSpan, binding };
  for (const part of walk(binding.value)) {
    if (part.kind === 'name' && holds(part.span, offset)) return usage(script, binding, part.name, part.span);
    if (part.kind !== 'call' || !holds(part.nameSpan, offset)) continue;
    const callable = findCallable(part.name);
    return (
      callable && {
        kind: 'word',
        span: part.nameSpan,
        title: signatureOf(callable).label,
        help: describeCallable(callable),
      }
    );
  }
  return null;
}

export function subjectAt(script: Script, offset: number): Subject | null {
  const statement = statementAt(script, offset);
  switch (statement?.kind) {
    case 'setting':
      return firstWord(statement, statement.name, findSetting(statement.name)?.help, offset);
    case 'binding':
      return inBinding(script, statement, offset);
    case 'output': {
      const item = statement.items.find(({ nameSpan }) => holds(nameSpan, offset));
      return item
        ? usage(script, statement, item.name, item.nameSpan)
        : firstWord(statement, 'output', OUTPUT_HELP, offset);
    }
    default:
      return null;
  }
}

/** The call that the cursor is inside, and which of its parameters; past the last one where there are too many. */
export function signatureAt(
  text: string,
  offset: number,
): (Signature & { help: string; active: number }) | null {
  const { kind, call } = contextAt(text, offset);
  const callable = call && findCallable(call.name);
  if (!callable || kind === 'comment') return null;
  const option = callable.options.findIndex((name) => name === call.option);
  const active = option >= 0 ? callable.operands.length + option : call.argument;
  return { ...signatureOf(callable), help: describeCallable(callable), active };
}
