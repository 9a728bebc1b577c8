// What the worker does for the editing of a script. The first result needs none of it, so it is downloaded later.
export { expandLine } from '../compiler/expand.ts';
export { smallerParameters } from '../editing/fixes/advice.ts';
export { clientAdvice } from '../editing/fixes/client.ts';
export { groupAdvice } from '../editing/fixes/groups.ts';
export { withFixes } from '../editing/fixes/index.ts';
