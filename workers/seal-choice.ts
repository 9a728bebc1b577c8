import { STOCK_MARK } from '../kernels/parts.ts';

const STORAGE_KEY = 'ringside.v1.seal';

function isStored(): boolean {
  try {
    return localStorage.getItem(STORAGE_KEY) === 'stock';
  } catch {
    return false;
  }
}

/** Whether this browser's workers run stock node-seal, without the kernels. A worker learns it from its name. */
export class SealChoice {
  #stock = isStored();

  get stock(): boolean {
    return this.#stock;
  }

  set stock(stock: boolean) {
    this.#stock = stock;
    try {
      localStorage.setItem(STORAGE_KEY, stock ? 'stock' : 'kernels');
    } catch {
      // Where storage is forbidden, the choice lasts until the page closes.
    }
  }

  workerName(role: string): string {
    return this.#stock ? role + STOCK_MARK : role;
  }
}
