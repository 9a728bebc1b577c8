import { notify, notifyError } from './notices.ts';
import { snapshot } from './open-workspace.ts';
import type { State } from './state.ts';
import { rememberOpen } from './storage/drafts.ts';
import { Library, type StorageTrouble } from './storage/library.ts';
import type { Keyring } from './storage/model.ts';

const ADVICE = 'You can go on working: use Save to keep your work as a file.';
export const TROUBLES: Readonly<Record<StorageTrouble, string>> = {
  full: `This browser's storage is full, so your latest work is not stored. ${ADVICE} Deleting a workspace or a large file makes room.`,
  forbidden: `This browser does not let the page store anything, so your work will be gone when the tab closes. ${ADVICE}`,
  newer: `A newer version of Ringside has used this browser's storage, so this one cannot store your work. ${ADVICE}`,
};

function keptLabels({ sets, storesGenerated }: Keyring): string {
  return JSON.stringify([storesGenerated, sets.filter((set) => set.kept).map((set) => [set.id, set.name])]);
}

/** Stores the open workspace as it changes. */
export class Autosave {
  readonly library = new Library();
  readonly #state: State;
  /** `incidental` is what the page did by itself: keys that a run made. */
  #waiting: 'nothing' | 'incidental' | 'edit' = 'nothing';
  #writingEdit = false;
  /** A draft holds only the script, so files and keys on their way to storage must be waited for. */
  #bytesUnderWay = false;
  #muted = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(state: State) {
    this.#state = state;
  }

  /** Whatever touches the library takes its turn, so that a save never lands in the wrong workspace. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => null);
    return result;
  }

  reportTrouble(trouble: StorageTrouble | null): void {
    if (trouble === this.#state.workspaces.getState().trouble) return;
    this.#state.workspaces.setState({ trouble });
    if (trouble) notify(this.#state, TROUBLES[trouble], { tone: 'warning' });
  }

  async #goOnAsCopy(name: string): Promise<void> {
    const label = await this.library.copyLabel(name);
    this.#state.workspaces.setState(label);
    rememberOpen(label.id);
    this.#waiting = 'edit';
    notify(
      this.#state,
      `“${name}” was changed in another tab. Both versions are kept: this tab goes on as “${label.name}”.`,
      {
        tone: 'warning',
      },
    );
  }

  /** Resolves once nothing is left to save. Call it in turn. */
  async flush(): Promise<void> {
    while (this.#waiting !== 'nothing') {
      this.#writingEdit = this.#waiting === 'edit';
      this.#waiting = 'nothing';
      const workspace = snapshot(this.#state);
      const outcome = await this.library.save(workspace);
      if (outcome !== 'conflict') this.reportTrouble(outcome === 'saved' ? null : outcome);
      else if (this.#writingEdit) await this.#goOnAsCopy(workspace.name);
      this.#writingEdit = false;
    }
    this.#bytesUnderWay = false;
  }

  /** There is no timer: changes that come during a write share the next one. */
  saveSoon(change: 'incidental' | 'edit'): void {
    if (this.#muted) return;
    if (change === 'edit' && !this.#state.workspaces.getState().touched)
      this.#state.workspaces.setState({ touched: true });
    if (this.#waiting === 'nothing')
      this.inTurn(() => this.flush()).catch((error: unknown) => notifyError(this.#state, error));
    if (this.#waiting !== 'edit') this.#waiting = change;
  }

  #saveBytes(): void {
    this.#bytesUnderWay ||= !this.#muted;
    this.saveSoon('edit');
  }

  /** For changes to the stores that storage has already. */
  withoutSaving(change: () => void): void {
    this.#muted = true;
    try {
      change();
    } finally {
      this.#muted = false;
    }
  }

  #leaveDrafts(): void {
    for (const workspace of this.library.unsaved) if (workspace.touched) this.library.leaveDraft(workspace);
    if (this.#waiting === 'edit' || this.#writingEdit) this.library.leaveDraft(snapshot(this.#state));
  }

  start(): void {
    this.#state.script.subscribe((now, before) => now.text !== before.text && this.saveSoon('edit'));
    this.#state.files.subscribe(() => this.#saveBytes());
    this.#state.keySets.subscribe((now, before) => {
      if (now.revision !== before.revision || keptLabels(now) !== keptLabels(before)) this.#saveBytes();
      else if (now.storesGenerated || now.sets[0]?.kept) this.saveSoon('incidental');
    });
    addEventListener('pagehide', () => this.#leaveDrafts());
    // A phone ends a hidden page without a further event.
    document.addEventListener('visibilitychange', () => document.hidden && this.#leaveDrafts());
    addEventListener('beforeunload', (event) => {
      if (this.#bytesUnderWay || this.library.unsaved.some((workspace) => workspace.touched))
        event.preventDefault();
    });
  }
}
