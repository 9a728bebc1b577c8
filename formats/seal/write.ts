import { zlibSync } from 'fflate';
import { concatBytes, plainBytes } from '../bytes/views.ts';
import { HEADER_BYTES, NATIVE_MINOR, writeHeader } from './header.ts';
import type { Compression, Consumer } from './model.ts';
import { openObject, withVersion } from './object.ts';

export interface ConsumerFacts {
  label: string;
  /** Written as 4.minor into every header. */
  minor: number;
  /** The ones that it can be given. The first is the default. */
  compressions: readonly [Compression, ...Compression[]];
  note: string;
}

export const CONSUMERS: Readonly<Record<Consumer, ConsumerFacts>> = {
  'node-seal': {
    label: 'node-seal',
    minor: NATIVE_MINOR,
    compressions: ['zstd', 'zlib', 'none'],
    note: 'SEAL 4.1, for node-seal 5.1 and 7.',
  },
  'seal-cpp': {
    label: 'SEAL C++',
    minor: NATIVE_MINOR,
    compressions: ['none', 'zstd', 'zlib'],
    note: 'SEAL 4.1, which 4.4 and Pyfhel read too. A build reads only the compressions that it was made with.',
  },
  'seal-python': {
    label: 'seal-python',
    minor: 4,
    compressions: ['none'],
    note: 'SEAL 4.4. Its wheels are built without compression.',
  },
  tenseal: {
    label: "TenSEAL's sealapi",
    minor: 3,
    // The inner headers change before compression, and only SEAL itself can write zstd here.
    compressions: ['none', 'zlib'],
    note: 'SEAL 4.3, for TenSEAL 0.3.18.',
  },
};

/** The compression that is written where this one is asked for. */
export function compressionFor(consumer: Consumer, wanted: Compression): Compression {
  const { compressions } = CONSUMERS[consumer];
  return compressions.includes(wanted) ? wanted : compressions[0];
}

/** One SEAL object without compression, with the consumer's version in every header. */
export function retarget(bytes: Uint8Array, consumer: Consumer): Uint8Array {
  return withVersion(openObject({ bytes: plainBytes(bytes), label: null }), CONSUMERS[consumer].minor);
}

/** A file for a consumer. `save` is SEAL's own saving of the object, and is called once. */
export function saveFor(
  options: { consumer: Consumer; compression: Compression },
  save: (compression: Compression) => Uint8Array,
): Uint8Array {
  const { minor } = CONSUMERS[options.consumer];
  const compression = compressionFor(options.consumer, options.compression);
  if (minor === NATIVE_MINOR) return save(compression);
  const bytes = retarget(save('none'), options.consumer);
  if (compression === 'none') return bytes;
  // Random residues have no repeats to find: the quickest level does as well as any.
  const packed = zlibSync(bytes.subarray(HEADER_BYTES), { level: 1 });
  return concatBytes([writeHeader({ minor, compression, size: HEADER_BYTES + packed.length }), packed]);
}
