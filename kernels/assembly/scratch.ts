import { allocate, free } from './seal';

let block: usize = 0;
let capacity: usize = 0;

/** Working memory, valid until the next call of this function. */
export function scratch(bytes: usize): usize {
  if (bytes > capacity) {
    free(block);
    // In case the allocation throws.
    block = capacity = 0;
    block = allocate(bytes + 64);
    capacity = bytes;
  }
  return (block + 63) & ~63;
}
