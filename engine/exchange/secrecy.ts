export { maskAmplitude } from '../../formats/parameters/masking.ts';

/** SEAL's own security notes make every decryption private, in all three schemes. */
export const KEEP_RESULTS_PRIVATE =
  'Keep these results from whoever made the reply, and do not tell them whether it decrypted. ' +
  'In every scheme, a reply can be made so that its decryption gives away your secret key.';
