const MIB = 2 ** 20;

/** The limits on files, beside those of formats/common/limits.ts. docs/limits.md states them. */
export const FILE_LIMITS = {
  objectsInSealFile: 1000,
  /** JavaScript's strings end near 512 MiB. */
  base64Bytes: 500 * MIB,
  /** Keys and ciphertexts are random numbers, and hardly shrink. Only small plaintexts shrink much. */
  sealUnpackedFloor: 32 * MIB,
  sealUnpackedRatio: 16,
  tableCells: 5_000_000,
  tableColumns: 16_384,
  spreadsheetUnpackedBytes: 128 * MIB,
  arrayValues: 50_000_000,
  modelNodes: 2000,
  modelWeights: 4_000_000,
  imagePixels: 1_000_000,
  zipEntries: 10_000,
  archiveUnpackedBytes: 1536 * MIB,
  /** An archive may unpack to this, or to `archiveUnpackedRatio` times its size if that is more. */
  archiveUnpackedFloor: 128 * MIB,
  archiveUnpackedRatio: 100,
  linkCharacters: 200_000,
  linkFileBytes: 256 * 2 ** 10,
  linkUnpackedBytes: 8 * MIB,
  passphraseMemoryBytes: 256 * MIB,
} as const;

/** SEAL holds some five copies of what it compresses, so larger Galois keys are saved as they are. */
export const MOST_COMPRESSED_BYTES = 256 * 2 ** 20;
