import type { Span } from '../../../formats/common/diagnostic.ts';
import type { Integers, Scheme, Security } from '../../../formats/parameters/model.ts';
import type { SettingName } from '../../compilation.ts';
import type { Program } from '../../program.ts';

export type PlainModulusSetting = { bits: number } | { value: bigint };

/** The settings that decide the size of the parameters. One that is undefined is left to the product. */
export interface Sizes {
  degree?: number;
  /** An entry up to 60 is a size in bits; a larger one is the prime itself. */
  coeffModulus?: 'default' | bigint[];
  plainModulus?: PlainModulusSetting;
  scale?: number;
}

export interface Settings extends Sizes {
  scheme?: Scheme;
  integers: Integers;
  security: Security;
  precision?: number;
  resolution?: number;
  files: Program['files'];
  /** The key file that filled in what the script leaves out, and the settings as they were before. */
  fromKey?: { name: string; written: Settings };
  /** The settings that the script writes, whether or not they could be read. */
  spans: Partial<Record<SettingName, Span>>;
}

export const SIZE_SETTINGS = {
  degree: 'degree',
  coeffModulus: 'coeff_modulus',
  plainModulus: 'plain_modulus',
  scale: 'scale',
} as const satisfies Record<keyof Sizes, SettingName>;
