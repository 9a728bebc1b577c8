import type { State } from './state.ts';

/**
 * Settles once the page has drawn its first result, or the reason that there is none. What that result does not need
 * waits for this, so that it does not compete with SEAL for a slow network.
 */
export function firstResultOf(run: State['run']): Promise<void> {
  return new Promise<void>((resolve) => {
    const stopListening = run.subscribe(({ status }) => {
      if (status === 'compiling' || status === 'running') return;
      stopListening();
      setTimeout(() => {
        performance.mark('first-result');
        resolve();
      });
    });
  });
}
