"""Single calls of native SEAL, through seal-python. Each line in names a call, and the line out is its time."""

import json
import sys
import time
from collections.abc import Callable
from functools import cache

import numpy as np
import seal


@cache
def calls(scheme: str, degree: int, bits: tuple[int, ...]) -> dict[str, Callable[[], object]]:
    parameters = seal.EncryptionParameters(getattr(seal.scheme_type, scheme))
    parameters.set_poly_modulus_degree(degree)
    parameters.set_coeff_modulus(seal.CoeffModulus.Create(degree, list(bits)))
    if scheme == "bfv":
        parameters.set_plain_modulus(seal.PlainModulus.Batching(degree, 20))
    context = seal.SEALContext(parameters)
    generator, evaluator = seal.KeyGenerator(context), seal.Evaluator(context)
    encryptor = seal.Encryptor(context, generator.create_public_key())
    if scheme == "bfv":
        plain = seal.BatchEncoder(context).encode(np.arange(degree))
        x, y = encryptor.encrypt(plain), encryptor.encrypt(plain)
        return {"multiply": lambda: evaluator.multiply(x, y)}

    encoder, decryptor = seal.CKKSEncoder(context), seal.Decryptor(context, generator.secret_key())
    relin_keys, galois_keys = generator.create_relin_keys(), generator.create_galois_keys()
    values = np.sin(np.arange(degree // 2))
    plain = encoder.encode(values, 2.0**40)
    x, y = encryptor.encrypt(plain), encryptor.encrypt(plain)
    product = evaluator.multiply(x, y)
    return {
        "encode": lambda: encoder.encode(values, 2.0**40),
        "encrypt": lambda: encryptor.encrypt(plain),
        "add": lambda: evaluator.add(x, y),
        "multiply": lambda: evaluator.multiply(x, y),
        "relinearize": lambda: evaluator.relinearize(product, relin_keys),
        "rescale": lambda: evaluator.rescale_to_next(x),
        "rotate": lambda: evaluator.rotate_vector(x, 1, galois_keys),
        "decrypt": lambda: decryptor.decrypt(x),
    }


for line in sys.stdin:
    request = json.loads(line)
    call = calls(request["scheme"], request["degree"], tuple(request["bits"]))[request["call"]]
    count, start = 0, time.perf_counter()
    while (ms := 1000 * (time.perf_counter() - start)) < request["batchMs"]:
        call()
        count += 1
    print(json.dumps({"ms": ms / count}), flush=True)
