import { monaco } from '../monaco/monaco.ts';

export const LANGUAGE = 'ringside';

const { IndentAction } = monaco.languages;
const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/u;

export function registerGrammar(): void {
  monaco.languages.register({ id: LANGUAGE });
  monaco.languages.setLanguageConfiguration(LANGUAGE, {
    comments: { lineComment: '#' },
    brackets: [
      ['(', ')'],
      ['[', ']'],
    ],
    autoClosingPairs: [
      { open: '(', close: ')', notIn: ['string', 'comment'] },
      { open: '[', close: ']', notIn: ['string', 'comment'] },
      { open: '"', close: '"', notIn: ['string', 'comment'] },
    ],
    onEnterRules: [
      { beforeText: /^\s*(?:def|for)\s[^#]*:\s*(?:#.*)?$/, action: { indentAction: IndentAction.Indent } },
      {
        beforeText: /^\s+return\s+[^=\s](?:.*[^,([\s])?\s*$/,
        action: { indentAction: IndentAction.Outdent },
      },
    ],
  });
  monaco.languages.setMonarchTokensProvider(LANGUAGE, {
    unicode: true,
    defaultToken: '',
    name: NAME,
    tokenizer: {
      root: [
        [/#.*/, 'comment'],
        [/("""|''')/, 'string', '@docstring.$1'],
        [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'|[“„«][^“”"»]*[“”"»]/, 'string'],
        [/0[xX][\da-fA-F]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/, 'number'],
        // The words of the language are names too, where they are given a value.
        [/^(\s*for\s+)(@name)(\s+in\b)/, ['keyword', '', 'keyword']],
        [/^\s*(?:output|def|for|return|import)\b(?!\s*[-+*/]?=)/, 'keyword'],
        [/(:\s*)(return\b)/, ['delimiter', 'keyword']],
        [/@name(?=\s*:\s+(?!return\b)[^\s#])/, 'setting'],
        [/@name(?=\s*\()/, 'call'],
        [/@name/, ''],
        [/[()[\],:=]/, 'delimiter'],
      ],
      docstring: [
        [/"""|'''/, { cases: { '$0==$S2': { token: 'string', next: '@pop' }, '@default': 'string' } }],
        [/[^"']+|./, 'string'],
      ],
    },
  });
}
