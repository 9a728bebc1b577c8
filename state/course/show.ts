import { selectLine } from '../selection.ts';
import type { State } from '../state.ts';
import type { ComputeTab, SeeTab } from '../view.ts';

/** Turns the sandbox to what a script is about. On a phone, the pane in front stays there. */
export function pointAt(state: State, name: string | null, seeTab: SeeTab, computeTab: ComputeTab): void {
  const { statements } = state.script.getState().script;
  selectLine(
    state,
    statements.findLast((item) => item.kind === 'binding' && item.name === name)?.span.line ?? null,
  );
  state.view.setState({ seeTab, computeTab });
}
