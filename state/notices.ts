import type { State } from './state.ts';

export interface Notice {
  id: number;
  message: string;
  tone: 'neutral' | 'ok' | 'warning' | 'danger';
  action?: { label: string; run: () => void };
}

export interface NoticesState {
  notices: Notice[];
  lastId: number;
}

const MOST_SHOWN = 4;
const SHOWN_MS = 6000;

export function dismiss(state: State, id: number): void {
  state.notices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** Warnings and errors stay until they are dismissed. */
export function notify(
  state: State,
  message: string,
  { tone = 'neutral', action }: Partial<Pick<Notice, 'tone' | 'action'>> = {},
): void {
  const id = state.notices.getState().lastId + 1;
  state.notices.setState(({ notices }) => ({
    lastId: id,
    notices: [...notices.filter((notice) => notice.message !== message), { id, message, tone, action }].slice(
      -MOST_SHOWN,
    ),
  }));
  if (tone === 'neutral' || tone === 'ok') setTimeout(() => dismiss(state, id), SHOWN_MS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notifyError(state: State, error: unknown): void {
  notify(state, messageOf(error), { tone: 'danger' });
}
