import type { Compilation } from '../../compiler/compilation.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import type { Fix } from '../../formats/common/diagnostic.ts';

/** Writes the chosen settings into the script, so that they stay as they are when it changes. */
export function pinChoices({ script, choices }: Compilation): Fix {
  return {
    title: 'Pin the chosen settings',
    edits: setSettings(script, Object.fromEntries(choices.map(({ setting, text }) => [setting, text]))),
  };
}
