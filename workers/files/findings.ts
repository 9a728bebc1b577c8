import type { ModelSummary } from '../../compiler/front/models/summary.ts';
import type { ArraySummary } from '../../formats/numpy/array.ts';
import type { KeyKind, SealParameters } from '../../formats/parameters/model.ts';
import type { FileDescription, SealKind, StoredParameters } from '../../formats/seal/model.ts';
import type { SheetPreview } from '../../formats/tables/preview.ts';

export type Look =
  | 'parameters'
  | 'secret'
  | 'key'
  | 'plaintext'
  | 'ciphertext'
  | 'table'
  | 'image'
  | 'model'
  | 'script'
  | 'archive'
  | 'other'
  | 'bad';

/** What the list of attachments shows. */
export interface FileFacts {
  look: Look;
  label: string;
  secret: boolean;
}

export interface SealContents {
  kind: 'seal';
  description: FileDescription;
  /** The parameters to use it under. Null where none that are known fit it. */
  under: StoredParameters | null;
  /** Its keys, checked and ready for SEAL, the secret key first. */
  keys: [KeyKind, Uint8Array][];
  value: { kind: 'plaintext' | 'ciphertext'; length: number | null } | null;
  /** Why it cannot be used, although it could be read. */
  problem: string | null;
}

export type Contents =
  | SealContents
  | { kind: 'table'; sheets: SheetPreview[] }
  | { kind: 'arrays'; arrays: ArraySummary[] }
  | { kind: 'model'; model: ModelSummary }
  /** Raw numbers, which only the model that names the file can read. */
  | { kind: 'weights' }
  | { kind: 'image'; width: number; height: number }
  /** A list with no header, as a script would write it. */
  | { kind: 'numbers'; count: number; list: string | null; grid: [rows: number, columns: number] | null }
  | { kind: 'script'; text: string }
  | { kind: 'lesson'; text: string }
  | { kind: 'workspace'; title: string; files: number; keySets: number; locked: boolean }
  | { kind: 'request' | 'reply' | 'locked' }
  | { kind: 'bad'; message: string };

export type Finding<Of extends Contents = Contents> = Of & { name: string; size: number; bytes: Uint8Array };

export interface Surroundings {
  /** The script's parameters. */
  current: SealParameters | null;
  /** Others that a file may have been made under: those of the key sets, and of files that came with it. */
  known: SealParameters[];
  /** What the user asked to upload. It settles what a file is that could be two things. */
  wanted?: SealKind | undefined;
}
