// Monaco opens an ordinary link in a new tab, so a link to the manual is a command.
import { monaco } from '../monaco/monaco.ts';

const OPEN_MANUAL = 'ringside.openManual';

export function registerManualLinks(): void {
  monaco.editor.registerCommand(OPEN_MANUAL, (_, hash: string) => location.assign(hash));
}

export function manualTarget(hash: string): monaco.Uri {
  return monaco.Uri.from({ scheme: 'command', path: OPEN_MANUAL, query: JSON.stringify([hash]) });
}

export function manualLink(hash: string): monaco.IMarkdownString {
  return {
    value: `[In the manual](${manualTarget(hash).toString()} "Open the manual")`,
    isTrusted: { enabledCommands: [OPEN_MANUAL] },
  };
}
