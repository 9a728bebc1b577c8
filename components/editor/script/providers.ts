import { complete, type Suggestion } from '../../../editing/assist/completion.ts';
import { describeCallable, signatureOf } from '../../../editing/assist/help.ts';
import { libraryText } from '../../../editing/assist/library.ts';
import { signatureAt, type PointedAt, subjectAt } from '../../../editing/assist/subject.ts';
import type { Diagnostic, Fix } from '../../../formats/common/diagnostic.ts';
import { app, useFiles, useScript } from '../../../state/app.ts';
import { hashOfName } from '../../../state/manual.ts';
import { applyFix } from '../../../state/run.ts';
import { currentDiagnostics, currentReport } from '../current.ts';
import { monaco } from '../monaco/monaco.ts';
import { notesOf } from '../notes.ts';
import { provideFoldingRanges } from './blocks.ts';
import { LANGUAGE } from './grammar.ts';
import { manualLink, registerManualLinks } from './manual-links.ts';
import { markerOf } from './marks.ts';
import { offsetAt, rangeOf } from './places.ts';

const { languages } = monaco;
const APPLY_FIX = 'ringside.applyFix';
const SUGGEST = 'editor.action.triggerSuggest';
const HINT = 'editor.action.triggerParameterHints';

/** Each kind's icon, and what opens once it is taken. */
const KINDS: Readonly<
  Record<Suggestion['kind'], [icon: monaco.languages.CompletionItemKind, next?: string]>
> = {
  name: [languages.CompletionItemKind.Variable],
  call: [languages.CompletionItemKind.Method, HINT],
  function: [languages.CompletionItemKind.Operator, HINT],
  setting: [languages.CompletionItemKind.Property, SUGGEST],
  value: [languages.CompletionItemKind.Constant],
  option: [languages.CompletionItemKind.Property, HINT],
  keyword: [languages.CompletionItemKind.Keyword, SUGGEST],
  file: [languages.CompletionItemKind.File],
};

function provideCompletionItems(_: unknown, position: monaco.Position): monaco.languages.CompletionList {
  const end = offsetAt(position);
  const { start, suggestions } = complete(useScript.getState().script, end, [
    ...useFiles.getState().files.keys(),
  ]);
  const range = rangeOf({ start, end });
  return {
    incomplete: true,
    suggestions: suggestions.map(({ kind, label, insert, after, detail, help }, index) => {
      const [icon, next] = KINDS[kind];
      return {
        label: kind === 'name' ? { label, description: detail } : { label, detail },
        kind: icon,
        documentation: help,
        range,
        sortText: String(index).padStart(5, '0'),
        insertText: after ? `${insert}$0${after}` : insert,
        ...(after && { insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet }),
        ...(next && { command: { id: next, title: '' } }),
      };
    }),
  };
}

/** A hover is Markdown, and the user's names must stay text in it. */
function prose(text: string): monaco.IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') };
}

function code(text: string): monaco.IMarkdownString {
  return { value: `\`\`\`${LANGUAGE}\n${text}\n\`\`\`` };
}

function explain(subject: PointedAt): monaco.IMarkdownString[] {
  if (subject.kind === 'word')
    return [code(subject.title), prose(subject.help), manualLink(hashOfName(subject.title))];
  if (subject.kind === 'function') {
    const { callable, definition } = subject;
    const more = !definition && libraryText(callable.name) ? ' F12 shows how it is written.' : '';
    const link = definition ? [] : [manualLink(hashOfName(callable.name))];
    return [code(signatureOf(callable).label), prose(describeCallable(callable) + more), ...link];
  }
  const { name, kind, statement } = subject.definition;
  const { span } = statement;
  if (kind === 'parameter') return [code(name), prose(`A parameter of the function at line ${span.line}.`)];
  if (kind === 'loop')
    return [code(name), prose(`Changes with each round of the loop at line ${span.line}.`)];
  const report = currentReport();
  const note = report && notesOf(report).get(span.line);
  if (!note) return [code(name), prose(`From line ${span.line}.`)];
  return [
    code(note.values ? `${name} = [${note.values}]` : name),
    prose(`A ${note.kind} from line ${span.line}: ${note.facts}`),
  ];
}

function provideHover(_: unknown, position: monaco.Position): monaco.languages.Hover | null {
  const subject = subjectAt(useScript.getState().script, offsetAt(position));
  return subject && { range: rangeOf(subject.span), contents: explain(subject) };
}

function provideSignatureHelp(
  _: unknown,
  position: monaco.Position,
): monaco.languages.SignatureHelpResult | null {
  const signature = signatureAt(useScript.getState().script, offsetAt(position));
  if (!signature) return null;
  const parameters = signature.parameters.map(({ place, help }) => ({ label: place, documentation: help }));
  return {
    value: {
      signatures: [{ label: signature.label, documentation: signature.help, parameters }],
      activeSignature: 0,
      activeParameter: signature.active,
    },
    dispose: () => undefined,
  };
}

function quickFixes(diagnostic: Diagnostic): monaco.languages.CodeAction[] {
  return diagnostic.fixes.map((fix, index) => ({
    title: fix.title,
    kind: 'quickfix',
    isPreferred: index === 0 && !fix.weakens,
    diagnostics: [markerOf(diagnostic)],
    // Through the store and not the model, so that one undo takes back the fix and none of the typing before it.
    command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
  }));
}

function provideCodeActions(_: unknown, asked: monaco.Range): monaco.languages.CodeActionList {
  const onLines = (currentDiagnostics() ?? []).filter(({ span }) => {
    const { startLineNumber, endLineNumber } = rangeOf(span);
    return startLineNumber <= asked.endLineNumber && asked.startLineNumber <= endLineNumber;
  });
  return { actions: onLines.flatMap(quickFixes), dispose: () => undefined };
}

export function registerProviders(): void {
  monaco.editor.registerCommand(APPLY_FIX, (_, fix: Fix) => applyFix(app, fix));
  registerManualLinks();
  languages.registerCompletionItemProvider(LANGUAGE, { triggerCharacters: ['"'], provideCompletionItems });
  languages.registerFoldingRangeProvider(LANGUAGE, { provideFoldingRanges });
  languages.registerHoverProvider(LANGUAGE, { provideHover });
  languages.registerSignatureHelpProvider(LANGUAGE, {
    signatureHelpTriggerCharacters: ['(', ','],
    provideSignatureHelp,
  });
  languages.registerCodeActionProvider(
    LANGUAGE,
    { provideCodeActions },
    { providedCodeActionKinds: ['quickfix'] },
  );
}
