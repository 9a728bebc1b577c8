import type { KeyboardEvent } from 'react';
import { app, useShown, useStepList } from '../../state/app.ts';
import { select } from '../../state/selection.ts';
import { setUnfolded } from '../../state/step-editing.ts';
import { type Item, selectionOf } from './list-items.ts';

export function selectItem(item: Item): void {
  const selection = selectionOf(useShown.getState().program, item);
  select(app, selection);
  useStepList.setState({ picked: item.key, focusLine: selection.line });
}

/** As in a tree: left folds, and from what is folded already goes up. */
export function handlePartKey({ key }: KeyboardEvent, item: Item): void {
  if (key === 'ArrowRight') setUnfolded(app, item.key, true);
  if (key !== 'ArrowLeft') return;
  const isOpen = item.part?.kind !== 'call' && useStepList.getState().unfolded.has(item.key);
  const target = isOpen ? item : (item.parent ?? item);
  setUnfolded(app, target.key, false);
  selectItem(target);
}
