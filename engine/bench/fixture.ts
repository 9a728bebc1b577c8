import type { Decryptor, Encryptor, Evaluator, KeyGenerator, SEALContext } from 'node-seal';
import type { SealParameters } from '../../formats/parameters/model.ts';
import { Context } from '../seal/context.ts';
import type { Seal } from '../seal/load.ts';

/** Its handles are never freed: the instance of SEAL is dropped with it. */
export interface Fixture {
  seal: Seal;
  parameters: SealParameters;
  context: SEALContext;
  generator: KeyGenerator;
  encryptor: Encryptor;
  decryptor: Decryptor;
  evaluator: Evaluator;
  savedBytes: (object: Parameters<Context['save']>[0]) => number;
}

export function createFixture(seal: Seal, parameters: SealParameters): Fixture {
  const context = new Context(seal, parameters, true);
  const generator = new seal.KeyGenerator(context.handle);
  const secretKey = generator.secretKey();
  return {
    seal,
    parameters,
    context: context.handle,
    generator,
    encryptor: new seal.Encryptor(context.handle, generator.createPublicKey(), secretKey),
    decryptor: new seal.Decryptor(context.handle, secretKey),
    evaluator: context.evaluator,
    savedBytes: (object) => context.save(object).length,
  };
}
