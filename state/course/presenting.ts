import { create } from 'zustand';
import type { State, Store } from '../state.ts';
import { setLarge } from '../view.ts';

interface PresentingState {
  presenting: boolean;
  /** What to go back to. */
  wasLarge: boolean;
}

function createPresenting(): Store<PresentingState> {
  return create<PresentingState>(() => ({ presenting: false, wasLarge: false }));
}

export function presentingStore(state: State): Store<PresentingState> {
  return state.part(createPresenting);
}

export function setPresenting(state: State, presenting: boolean): void {
  if (presenting === presentingStore(state).getState().presenting) return;
  const wasLarge = presenting ? state.view.getState().large : presentingStore(state).getState().wasLarge;
  setLarge(state, presenting || wasLarge);
  presentingStore(state).setState({ presenting, wasLarge });
}
