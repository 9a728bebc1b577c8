"""The other side of foreign.native.test.ts: `foreign.py write|read seal-python|tenseal FOLDER [PREFIX...]`."""

import json
import os
import sys

VALUES = [1, -2, 3, 40]
SCALE = 2.0**28


def bindings(library):
    if library == "seal-python":
        import seal

        return seal
    from tenseal import sealapi

    return sealapi


def write_seal_python(scheme):
    import numpy as np
    import seal

    parameters = seal.EncryptionParameters(getattr(seal.scheme_type, scheme))
    parameters.set_poly_modulus_degree(4096)
    parameters.set_coeff_modulus(seal.CoeffModulus.Create(4096, [36, 36, 37]))
    if scheme != "ckks":
        parameters.set_plain_modulus(seal.PlainModulus.Batching(4096, 17))
    context = seal.SEALContext(parameters)
    generator = seal.KeyGenerator(context)
    public, galois = generator.create_public_key(), seal.GaloisKeys()
    generator.create_galois_keys([1], galois)
    if scheme == "ckks":
        plain = seal.CKKSEncoder(context).encode(np.array(VALUES, dtype=float), SCALE)
    else:
        plain = seal.BatchEncoder(context).encode(np.array(VALUES, dtype=np.int64))
    objects = {
        "parameters": parameters,
        "secret": generator.secret_key(),
        "public": public,
        "relin": generator.create_relin_keys(),
        "galois": galois,
        "plaintext": plain,
        "ciphertext": seal.Encryptor(context, public).encrypt(plain),
    }
    for kind, value in objects.items():
        value.save(f"{scheme}-{kind}")


def write_tenseal():
    import tenseal as ts

    bfv = ts.context(ts.SCHEME_TYPE.BFV, 4096, 1032193)
    ckks = ts.context(ts.SCHEME_TYPE.CKKS, 4096, coeff_mod_bit_sizes=[38, 30, 40])
    ckks.global_scale = SCALE
    files = {
        "bfv-context": bfv.serialize(save_secret_key=True),
        "bfv-public-context": bfv.serialize(),
        "bfv-vector": ts.bfv_vector(bfv, VALUES).serialize(),
        "bfv-batch": ts.bfv_tensor(bfv, VALUES, batch=True).serialize(),
        "bfv-rows": ts.bfv_tensor(bfv, [[5], [5], [5]], batch=True).serialize(),
        "ckks-context": ckks.serialize(save_secret_key=True),
        "ckks-vector": ts.ckks_vector(ckks, VALUES).serialize(),
        "ckks-tensor": ts.ckks_tensor(ckks, VALUES).serialize(),
    }
    for name, content in files.items():
        with open(name, "wb") as file:
            file.write(content)


def read(library, prefix):
    """Uses every download: rotates x * x + p, with p encrypted afresh, and decrypts it."""
    seal = bindings(library)
    returns = library == "seal-python"
    scheme = seal.scheme_type if returns else seal.SCHEME_TYPE
    parameters = seal.EncryptionParameters(scheme.bfv if returns else scheme.BFV)
    parameters.load(f"{prefix}parameters")
    context = seal.SEALContext(parameters) if returns else seal.SEALContext(parameters, True, seal.SEC_LEVEL_TYPE.TC128)

    def load(kind, name):
        value = kind()
        value.load(context, prefix + name)
        return value

    evaluator, x = seal.Evaluator(context), load(seal.Ciphertext, "ciphertext")
    encryptor, plain = seal.Encryptor(context, load(seal.PublicKey, "public")), load(seal.Plaintext, "plaintext")
    decryptor = seal.Decryptor(context, load(seal.SecretKey, "secret"))
    fresh, result = seal.Ciphertext(), seal.Plaintext()
    encryptor.encrypt(plain, fresh)
    evaluator.square_inplace(x)
    evaluator.relinearize_inplace(x, load(seal.RelinKeys, "relin"))
    evaluator.add_inplace(x, fresh)
    evaluator.rotate_rows_inplace(x, 1, load(seal.GaloisKeys, "galois"))
    decryptor.decrypt(x, result)
    encoder = seal.BatchEncoder(context)
    return [int(value) for value in (encoder.decode(result) if returns else encoder.decode_int64(result))[:3]]


action, library, folder, *prefixes = sys.argv[1:]
os.chdir(folder)
if action == "read":
    print(json.dumps([read(library, prefix) for prefix in prefixes]))
elif library == "tenseal":
    write_tenseal()
else:
    for name in ["bfv", "bgv", "ckks"]:
        write_seal_python(name)
