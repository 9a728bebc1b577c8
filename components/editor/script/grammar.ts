import { callables } from '../../../editing/assist/help.ts';
import { monaco } from '../monaco/monaco.ts';

export const LANGUAGE = 'ringside';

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
  });
  monaco.languages.setMonarchTokensProvider(LANGUAGE, {
    unicode: true,
    defaultToken: '',
    name: NAME,
    callables: callables.map(({ name }) => name),
    tokenizer: {
      root: [
        [/#.*/, 'comment'],
        [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'|[“„«][^“”"»]*[“”"»]/, 'string'],
        [/0[xX][\da-fA-F]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/, 'number'],
        [/^\s*output\b/, 'keyword'],
        [/@name(?=\s*:)/, 'setting'],
        [/@name(?=\s*\()/, { cases: { '@callables': 'call', '@default': '' } }],
        [/@name/, ''],
        [/[()[\],:=]/, 'delimiter'],
      ],
    },
  });
}
