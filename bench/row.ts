/** One line of the table. */
export interface Line {
  what: string;
  measured: string;
  against: string;
  ratio: string;
  goal: string;
  /** Null for a line that has no goal of its own. */
  holds: boolean | null;
}

export interface Options {
  /** How often each side is measured. */
  rounds: number;
  /** The folder of the built site. */
  site: () => Promise<string>;
  /** That of a bare page, which runs the engine or single calls. */
  harness: () => Promise<string>;
}

export type Row = (options: Options) => Promise<Line[]>;
