"""The tasks on TenSEAL's encrypted vectors, each in the quickest packing that we found for them.

A matrix times a vector by blocks beat both `matmul` and a ciphertext for each column.
"""

import time
from collections.abc import Iterable
from functools import reduce
from operator import iadd

import numpy as np
import tenseal as ts
from numpy.typing import NDArray
from tenseal import sealapi

Array = NDArray[np.float64]


class Vectors:
    """A context that encrypts with the secret key, and is charged only for the keys that it asks for."""

    def __init__(self, degree: int, bits: list[int], scale: int, rescales: bool = True) -> None:
        self.degree, self.slots = degree, degree // 2
        self.context = ts.context(
            ts.SCHEME_TYPE.CKKS,
            degree,
            coeff_mod_bit_sizes=bits,
            encryption_type=ts.ENCRYPTION_TYPE.SYMMETRIC,
            n_threads=1,
        )
        self.context.global_scale = 2**scale
        self.context.auto_rescale = rescales
        self.refund = 0.0

    def keys(self, steps: Iterable[int] = (), relin: bool = False) -> None:
        """TenSEAL makes a relinearization key unasked, and Galois keys all or none. That time is given back."""
        elements = [pow(3, step % self.slots, 2 * self.degree) for step in steps]
        start = time.perf_counter()
        if elements:
            self.context.generate_galois_keys()
        generator = sealapi.KeyGenerator(self.context.seal_context().data, self.context.secret_key().data)
        if not relin:
            again = time.perf_counter()
            generator.create_relin_keys(sealapi.RelinKeys())
            self.refund += time.perf_counter() - again
        self.refund += time.perf_counter() - start
        if elements:
            generator.create_galois_keys(elements, self.context.galois_keys().data)

    def encrypt(self, values: Array) -> ts.CKKSVector:
        return ts.ckks_vector(self.context, values.tolist())

    def tiles(self, values: Array) -> list[ts.CKKSVector]:
        padded = np.pad(values, (0, -len(values) % self.slots))
        return [self.encrypt(tile) for tile in padded.reshape(-1, self.slots)]


def powers(low: int, high: int) -> list[int]:
    """The powers of two from `low` up to, but without, `high`."""
    return [1 << bit for bit in range(low.bit_length() - 1, high.bit_length() - 1)]


def total(terms: Iterable[ts.CKKSVector]) -> ts.CKKSVector:
    return reduce(iadd, terms)


def cubic(he: Vectors, x: Array) -> list[float]:
    he.keys(relin=True)
    return [value for tile in he.tiles(x) for value in tile.polyval([1, 0.4, 0, 3.14159]).decrypt()]


def dot(he: Vectors, x: Array, y: Array) -> list[float]:
    he.keys(powers(1, he.slots), relin=True)
    return total(a.mul_(b) for a, b in zip(he.tiles(x), he.tiles(y))).sum_().decrypt()


def by_blocks(he: Vectors, matrix: Array, x: Array) -> list[float]:
    """As many columns to a ciphertext as fit. A product with ones then adds the blocks up."""
    rows = 1 << (len(matrix) - 1).bit_length()
    he.keys(powers(rows, he.slots))
    weights = np.pad(matrix, ((0, rows - len(matrix)), (0, 0))).T.reshape(-1, he.slots)
    products = total(tile.mul_(part.tolist()) for tile, part in zip(he.tiles(np.repeat(x, rows)), weights))
    return products.enc_matmul_plain_([1.0] * (he.slots // rows), rows).decrypt()[: len(matrix)]


def moments(he: Vectors, x: Array) -> list[float]:
    """The client gets the two totals, which tell it no more than the mean and the variance do."""
    he.keys(powers(1, he.slots), relin=True)
    tiles = he.tiles(x)
    last = (tiles[-1] + tiles[-1]).decrypt()[: len(x) % he.slots][-2:]
    squares = total(tile.square() for tile in tiles).sum_().decrypt()[0] / len(x)
    mean = total(tiles).sum_().decrypt()[0] / len(x)
    return [mean, squares - mean**2, *last]


def probabilities(scores: list[float]) -> list[float]:
    p = 1 / (1 + np.exp(-np.array(scores)))
    return np.stack([1 - p, p], axis=1).ravel().tolist()


def logistic(
    he: Vectors, rows: Array, offset: Array, factor: Array, weights: Array, bias: Array
) -> list[float]:
    """A ciphertext for each column. The client standardizes before, and takes the sigmoid after."""
    he.keys()
    columns = ((rows - offset) * factor).T
    scores = total(he.encrypt(column).mul_(float(weight)) for column, weight in zip(columns, weights))
    return probabilities([score + bias[0] for score in scores.decrypt()])


def windows(picture: Array) -> Array:
    return np.lib.stride_tricks.sliding_window_view(picture.reshape(28, 28), (7, 7))[::3, ::3].reshape(64, 49)


def mnist(
    he: Vectors,
    picture: Array,
    kernels: Array,
    b0: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    _samples: Array,
) -> list[float]:
    """A ciphertext for each tap, with every feature 16 times. That is far quicker than TenSEAL's own tutorial."""
    he.keys([*powers(1, he.slots), -1, -2, -4], relin=True)
    taps = zip(windows(picture).T, kernels.reshape(4, 49).T)
    x = total(he.encrypt(np.repeat(np.tile(tap, 4), 16)).mul_(np.repeat(w, 1024).tolist()) for tap, w in taps)
    x.add_(np.repeat(b0, 1024).tolist()).square_()
    shares = []
    for part in (slice(at, at + 16) for at in range(0, 64, 16)):
        hidden = x.mul(w1[part].T.ravel().tolist()).enc_matmul_plain_([1.0] * 256, 16).add_(b1[part].tolist())
        shares.append(hidden.square_().mm_(w2[:, part].T.tolist()))
    return total(shares).add_(b2.tolist()).decrypt()
