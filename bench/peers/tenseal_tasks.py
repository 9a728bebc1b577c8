"""Whole tasks on native TenSEAL, from making the context to the decrypted values.

Each line in names a task, a style and the operands, and the line out has the time and the values.
"""

import json
import sys
import time

import by_hand
import numpy as np
import vectors
from by_hand import ByHand
from vectors import Vectors

# The packing, then the degree, the bits of each prime and the bits of the scale. Of those that we tried, these are
# the quickest that reach the task's precision. Only mnist on vectors does not, and it is spared the next degree.
SET_UPS = {
    "vectors": {
        "cubic": (vectors.cubic, 8192, [50, 40, 40, 50], 40),
        # False: it does not rescale.
        "dot": (vectors.dot, 4096, [38, 37, 34], 31, False),
        "matrix": (vectors.by_blocks, 4096, [40, 41, 28], 26, False),
        "mnist": (vectors.mnist, 8192, [31, 26, 26, 26, 26, 26, 26, 31], 26),
        "logistic": (vectors.logistic, 4096, [60, 49], 26, False),
        "moments": (vectors.moments, 4096, [35, 35, 39], 23, False),
        "search": (vectors.by_blocks, 4096, [40, 39, 30], 24, False),
    },
    "by hand": {
        "cubic": (by_hand.cubic, 8192, [60, 31, 60], 30),
        "dot": (by_hand.dot, 4096, [37, 37, 35], 30),
        "matrix": (by_hand.by_blocks, 4096, [60, 49], 27),
        "mnist": (by_hand.mnist, 8192, [55, 27, 27, 27, 27, 55], 27),
        "logistic": (by_hand.logistic, 2048, [54], 23),
        "moments": (by_hand.moments, 4096, [35, 35, 39], 23),
        "search": (by_hand.by_diagonals, 4096, [54, 55], 29),
    },
}

for line in sys.stdin:
    request = json.loads(line)
    task, *parameters = SET_UPS[request["style"]][request["task"]]
    operands = [np.reshape(array["values"], array["shape"]).astype(float) for array in request["operands"]]
    start = time.perf_counter()
    he = {"vectors": Vectors, "by hand": ByHand}[request["style"]](*parameters)
    values = task(he, *operands)
    ms = 1000 * (time.perf_counter() - start - he.refund)
    print(json.dumps({"ms": ms, "values": values}), flush=True)
