"""A warm server's time for one picture: an exported one, or TenSEAL's as its tutorial 4 runs the same network.

Both take a request as bytes and give a reply as bytes, on one thread. Keys and weights are there beforehand.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

# The server's work, and how to read the values out of what it gives.
Served = tuple[Callable[[], bytes], Callable[[bytes], list[float]]]


def exported(request: dict[str, Any]) -> Served:
    folder = Path(request["folder"])
    sys.path.insert(0, str(folder / "server"))
    from server import Server

    server = Server()
    session = server.load_keys((folder / "keys").read_bytes())
    asked = (folder / "request").read_bytes()

    def keep(reply: bytes) -> list[float]:
        (folder / "reply").write_bytes(reply)
        return []

    return lambda: server.run(session, asked), keep


def tenseal(request: dict[str, Any]) -> Served:
    import tenseal as ts

    picture, kernels, b0, w1, b1, w2, b2, _ = (np.reshape(each["values"], each["shape"]) for each in request["operands"])
    bits = [31, 26, 26, 26, 26, 26, 26, 31]
    context = ts.context(ts.SCHEME_TYPE.CKKS, 8192, coeff_mod_bit_sizes=bits, n_threads=1)
    context.global_scale = 2**26
    context.generate_galois_keys()
    encrypted, windows = ts.im2col_encoding(context, picture.reshape(28, 28).tolist(), 7, 7, 3)
    asked = encrypted.serialize()
    channels = list(zip(kernels.reshape(-1, 7, 7).tolist(), b0.tolist()))
    first, second = ts.plain_tensor(w1.T), ts.plain_tensor(w2.T)

    def answer() -> bytes:
        x = ts.ckks_vector_from(context, asked)
        x = ts.CKKSVector.pack_vectors([x.conv2d_im2col(kernel, windows) + bias for kernel, bias in channels])
        x = x.square_().mm_(first).add_(b1.tolist())
        return bytes(x.square_().mm_(second).add_(b2.tolist()).serialize())

    return answer, lambda reply: list(ts.ckks_vector_from(context, reply).decrypt())


def by_taps(request: dict[str, Any]) -> Served:
    """TenSEAL in the quickest packing that we found, whose request is 49 ciphertexts. It is spared loading them."""
    import vectors

    operands = [np.reshape(each["values"], each["shape"]).astype(float) for each in request["operands"]]
    he = vectors.Vectors(8192, [31, 26, 26, 26, 26, 26, 26, 31], 26)
    vectors.mnist(he, *operands)
    he.keys = lambda *_, **__: None
    encrypt = he.encrypt

    def unpaid(values: vectors.Array) -> Any:
        global refund
        start = time.perf_counter()
        encrypted = encrypt(values)
        refund += time.perf_counter() - start
        return encrypted

    he.encrypt = unpaid
    return lambda: json.dumps(vectors.mnist(he, *operands)).encode(), json.loads


SERVERS = {"exported": exported, "tutorial": tenseal, "taps": by_taps}
served = None
for line in sys.stdin:
    request = json.loads(line)
    answer, read = served = served or SERVERS[request["style"]](request)
    refund = 0.0
    start = time.perf_counter()
    reply = answer()
    ms = 1000 * (time.perf_counter() - start - refund)
    print(json.dumps({"ms": ms, "values": read(reply)}), flush=True)
