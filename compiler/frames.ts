import type { Frame } from './program.ts';

function shownFrame(frame: Frame): string {
  if (frame.kind === 'round') return `in round ${frame.round} of the loop at line ${frame.line}`;
  if (frame.kind === 'call') return `in the call of ${frame.name} at line ${frame.line}`;
  return `at the model's node "${frame.name}" (${frame.operator})`;
}

/** Innermost first, as in "in round 3 of the loop at line 8". */
export function shownFrames(within: readonly Frame[]): string {
  return within.toReversed().map(shownFrame).join(', ');
}

/** A message with the calls and rounds that led to it. */
export function withFrames(message: string, within: readonly Frame[]): string {
  return within.length === 0 ? message : `${message} This is ${shownFrames(within)}.`;
}
