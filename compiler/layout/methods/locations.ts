import type { Layout } from '../../graph/model.ts';

/** For each element, the places where it lies: a ciphertext's index times `slots`, plus the slot. */
export class Locations {
  private readonly starts: Int32Array;
  private readonly places: Int32Array;

  constructor(layout: Layout, length: number, slots: number) {
    const starts = new Int32Array(length + 2);
    for (const elements of layout)
      for (const element of elements) if (element >= 0) starts[element + 2] = (starts[element + 2] ?? 0) + 1;
    for (let index = 2; index < starts.length; index += 1)
      starts[index] = (starts[index] ?? 0) + (starts[index - 1] ?? 0);
    this.places = new Int32Array(starts.at(-1) ?? 0);
    layout.forEach((elements, tile) =>
      elements.forEach((element, slot) => {
        if (element < 0) return;
        const next = starts[element + 1] ?? 0;
        [this.places[next], starts[element + 1]] = [tile * slots + slot, next + 1];
      }),
    );
    this.starts = starts;
  }

  /** In ascending order. */
  of(element: number): Int32Array {
    return this.places.subarray(this.starts[element], this.starts[element + 1]);
  }

  /** The first place from `place` on, or else the first of all. -1 where there is none. */
  from(element: number, place: number): number {
    const [first = 0, end = 0] = [this.starts[element], this.starts[element + 1]];
    let [low, high] = [first, end];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.places[middle] ?? 0) < place) low = middle + 1;
      else high = middle;
    }
    return first === end ? -1 : (this.places[low < end ? low : first] ?? -1);
  }
}
