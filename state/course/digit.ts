import { create } from 'zustand';
import { pictureOf, SIDE, type Stroke } from '../../course/digit/picture.ts';
import {
  DIGIT_SCRIPT,
  digitFiles,
  type DigitReading,
  readingOf,
  settledScript,
} from '../../course/digit/reading.ts';
import { WRITTEN_DIGITS } from '../../course/digit/hands.ts';
import type { Report } from '../../engine/report.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import type { EngineClient } from '../../workers/client.ts';
import { messageOf } from '../notices.ts';
import type { State, Store } from '../state.ts';
import { navigate } from '../view.ts';
import { openAsWorkspace } from '../workspaces.ts';

export interface DigitAnswer extends DigitReading {
  /** What was read. The pad may have moved on. */
  strokes: readonly Stroke[];
  /** The first bytes of the picture's ciphertext. */
  sample: Uint8Array;
  /** The rest of the wait: compiling, and the cleartext network to compare with. */
  otherMs: number;
}

export interface DigitState {
  strokes: readonly Stroke[];
  /** Null until the keys are made. */
  keysMs: number | null;
  answer: DigitAnswer | null;
  failure: string | null;
}

function createDigit(): Store<DigitState> {
  return create<DigitState>(() => ({ strokes: [], keysMs: null, answer: null, failure: null }));
}

export function digitStore(state: State): Store<DigitState> {
  return state.part(createDigit);
}

export function draw(state: State, strokes: readonly Stroke[]): void {
  digitStore(state).setState({ strokes, failure: null, ...(strokes.length === 0 && { answer: null }) });
}

/** Reads each drawing in a worker of its own, with keys that end with it. */
class Reader {
  readonly #store: Store<DigitState>;
  readonly #engine: EngineClient;
  #keys: KeySet | null = null;
  #text = DIGIT_SCRIPT;
  #busy = false;
  #stopped = false;

  constructor(state: State) {
    this.#store = digitStore(state);
    this.#engine = state.workers.engine(() => (this.#keys = null));
  }

  async #run(text: string, picture: readonly number[]): Promise<Report> {
    const files = await digitFiles(picture);
    const request = { text, files, keys: this.#keys, checks: false };
    const report = this.#stopped ? null : await this.#engine.run(request);
    if (!report) throw new Error('The run was stopped.');
    this.#keys = report.keySet;
    return report;
  }

  /** A blank picture has the keys made and the weights encoded, while the user is still drawing. */
  async #prepare(): Promise<void> {
    this.#store.setState({ keysMs: null });
    const report = await this.#run(
      DIGIT_SCRIPT,
      Array.from({ length: SIDE ** 2 }, () => 0),
    );
    this.#text = settledScript(report);
    this.#store.setState({ keysMs: report.ms.setup });
  }

  async #read(strokes: readonly Stroke[]): Promise<void> {
    const start = performance.now();
    const report = await this.#run(this.#text, pictureOf(strokes));
    const otherMs = performance.now() - start - report.ms.steps - report.ms.checks;
    const reading = readingOf(report);
    const { sample } = await this.#engine.inspect(reading.sent);
    if (this.#store.getState().strokes === strokes)
      this.#store.setState({ answer: { ...reading, strokes, sample, otherMs } });
  }

  #unread(): readonly Stroke[] | null {
    const { strokes, answer } = this.#store.getState();
    return strokes.length > 0 && strokes !== answer?.strokes ? strokes : null;
  }

  /** One run at a time: overtaking one could end the worker, and the keys with it. */
  async catchUp(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    try {
      if (!this.#keys) await this.#prepare();
      for (let strokes = this.#unread(); strokes; strokes = this.#unread()) await this.#read(strokes);
    } catch (error) {
      if (!this.#stopped) this.#store.setState({ failure: messageOf(error) });
    }
    this.#busy = false;
  }

  stop(): void {
    this.#stopped = true;
    this.#engine.stop();
  }
}

/** Reads whatever is drawn, until the function that it returns is called. */
export function startReading(state: State): () => void {
  const reader = new Reader(state);
  const store = digitStore(state);
  store.setState({ failure: null });
  const unsubscribe = store.subscribe((now, before) => {
    if (now.strokes !== before.strokes || (now.failure === null && before.failure !== null))
      void reader.catchUp();
  });
  void reader.catchUp();
  return () => {
    unsubscribe();
    reader.stop();
  };
}

export async function openDrawingInSandbox(state: State): Promise<void> {
  const { strokes } = digitStore(state).getState();
  const files = await digitFiles(pictureOf(strokes.length > 0 ? strokes : (WRITTEN_DIGITS[7] ?? [])));
  await openAsWorkspace(state, { name: 'Draw a digit', text: DIGIT_SCRIPT, files });
  navigate(state, 'sandbox');
  await state.runner.run();
}
