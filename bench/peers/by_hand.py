"""The tasks written call by call on the native SEAL inside TenSEAL, with layouts, scales and keys chosen by hand."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from tenseal import sealapi
from vectors import Array, powers, probabilities, windows

Ciphertext = Any


class ByHand:
    refund = 0.0

    def __init__(self, degree: int, bits: list[int], scale: int) -> None:
        parameters = sealapi.EncryptionParameters(sealapi.SCHEME_TYPE.CKKS)
        parameters.set_poly_modulus_degree(degree)
        parameters.set_coeff_modulus(sealapi.CoeffModulus.Create(degree, bits))
        context = sealapi.SEALContext(parameters, True, sealapi.SEC_LEVEL_TYPE.TC128)
        self.slots, self.scale = degree // 2, 2.0**scale
        self.generator = sealapi.KeyGenerator(context)
        self.encryptor = sealapi.Encryptor(context, self.generator.secret_key())
        self.decryptor = sealapi.Decryptor(context, self.generator.secret_key())
        self.encoder, self.do = sealapi.CKKSEncoder(context), sealapi.Evaluator(context)
        self.top = context.first_parms_id()

    def keys(self, steps: Sequence[int] = (), relin: bool = False) -> None:
        self.steps = sorted(steps, reverse=True)
        self.galois_keys, self.relin_keys = sealapi.GaloisKeys(), sealapi.RelinKeys()
        if steps:
            self.generator.create_galois_keys(
                [pow(3, step, 4 * self.slots) for step in steps], self.galois_keys
            )
        if relin:
            self.generator.create_relin_keys(self.relin_keys)

    def encode(self, values: Array | float, level: list[int], scale: float) -> Any:
        plain = sealapi.Plaintext()
        self.encoder.encode(values if isinstance(values, float) else values.tolist(), level, scale, plain)
        return plain

    def call(self, method: Any, *operands: Any) -> Ciphertext:
        result = sealapi.Ciphertext()
        method(*operands, result)
        return result

    def encrypt(self, values: Array) -> Ciphertext:
        return self.call(self.encryptor.encrypt_symmetric, self.encode(values, self.top, self.scale))

    def tiles(self, values: Array) -> list[Ciphertext]:
        return [self.encrypt(values[at : at + self.slots]) for at in range(0, len(values), self.slots)]

    def decrypt(self, x: Ciphertext) -> list[float]:
        plain = sealapi.Plaintext()
        self.decryptor.decrypt(x, plain)
        return self.encoder.decode_double(plain)

    def times(self, x: Ciphertext, values: Array | float) -> Ciphertext:
        return self.call(self.do.multiply_plain, x, self.encode(values, x.parms_id(), self.scale))

    def plus(self, x: Ciphertext, values: Array | float) -> Ciphertext:
        return self.call(self.do.add_plain, x, self.encode(values, x.parms_id(), x.scale))

    def total(self, terms: Iterable[Ciphertext]) -> Ciphertext:
        first, *rest = terms
        result = self.call(self.do.add, first, rest[0]) if rest else first
        for term in rest[1:]:
            self.do.add_inplace(result, term)
        return result

    def rescale(self, x: Ciphertext) -> Ciphertext:
        self.do.rescale_to_next_inplace(x)
        return x

    def relinearize(self, x: Ciphertext) -> Ciphertext:
        self.do.relinearize_inplace(x, self.relin_keys)
        return x

    def square(self, x: Ciphertext) -> Ciphertext:
        return self.rescale(self.relinearize(self.call(self.do.square, x)))

    def rotate(self, x: Ciphertext, step: int) -> Ciphertext:
        """A key costs more than a rotation, so a step with no key of its own is made of others."""
        for known in self.steps:
            while step >= known:
                x, step = self.call(self.do.rotate_vector, x, known, self.galois_keys), step - known
        return x

    def fold(self, x: Ciphertext, low: int, high: int) -> Ciphertext:
        for step in powers(low, high):
            x = self.total([x, self.rotate(x, step)])
        return x

    def diagonals(self, x: Ciphertext, diagonals: Sequence[Array], stride: int, babies: int) -> Ciphertext:
        """The sum of diagonal k times x rotated by k strides, by baby and giant steps."""
        rotated = [x]
        while len(rotated) < babies:
            rotated.append(self.rotate(rotated[-1], stride))
        result = None
        for first in reversed(range(0, len(diagonals), babies)):
            terms = [
                self.times(y, np.roll(row, first * stride)) for y, row in zip(rotated, diagonals[first:])
            ]
            result = self.total(terms if result is None else [*terms, self.rotate(result, babies * stride)])
        return result


def cubic(he: ByHand, x: Array) -> list[float]:
    """x (3.14159 x² + 0.4) + 1. The factor goes into the scale, and the last product is decrypted as it is."""
    he.keys(relin=True)
    values = []
    for tile in he.tiles(x):
        inner = he.square(tile)
        inner.scale /= 3.14159
        he.do.mod_switch_to_next_inplace(tile)
        values += he.decrypt(he.plus(he.call(he.do.multiply, tile, he.plus(inner, 0.4)), 1.0))
    return values


def dot(he: ByHand, x: Array, y: Array) -> list[float]:
    he.keys(powers(1, he.slots)[::2], relin=True)
    products = he.total(he.call(he.do.multiply, a, b) for a, b in zip(he.tiles(x), he.tiles(y)))
    return he.decrypt(he.fold(he.relinearize(products), 1, he.slots))[:1]


def by_blocks(he: ByHand, matrix: Array, x: Array) -> list[float]:
    """Each row has neighbouring slots, among which its columns are shared out. Few ciphertexts, and few rotations."""
    rows = 1 << (len(matrix) - 1).bit_length()
    width = he.slots // rows
    he.keys(powers(1, width)[::2])
    padded = np.pad(matrix, ((0, rows - len(matrix)), (0, 0)))
    parts = (slice(at, at + width) for at in range(0, len(x), width))
    products = he.total(
        he.times(he.encrypt(np.tile(x[part], rows)), padded[:, part].ravel()) for part in parts
    )
    return he.decrypt(he.fold(products, 1, width))[::width][: len(matrix)]


def by_diagonals(he: ByHand, matrix: Array, x: Array) -> list[float]:
    """The same slots from one ciphertext, for a matrix of at least as many rows as columns."""
    rows = 1 << (len(matrix) - 1).bit_length()
    width = he.slots // rows
    count = len(x) // width
    babies = 1 << (count.bit_length() // 2)
    he.keys([*powers(1, width)[::2], width, babies * width])
    padded = np.pad(matrix, ((0, rows - len(matrix)), (0, 0)))
    row, lane = np.divmod(np.arange(he.slots), width)
    column = row + lane * count
    diagonals = [padded[row, (column + k) % len(x)] for k in range(count)]
    encrypted = he.encrypt(x[column % len(x)])
    # Rotations add noise to the ciphertext, so it gets the larger share of the modulus.
    he.scale /= 256
    products = he.diagonals(encrypted, diagonals, width, babies)
    return he.decrypt(he.fold(products, 1, width))[::width][: len(matrix)]


def moments(he: ByHand, x: Array) -> list[float]:
    """The client gets the two totals, which tell it no more than the mean and the variance do."""
    he.keys(powers(1, he.slots)[::2], relin=True)
    tiles = he.tiles(x)
    last = he.decrypt(he.total([tiles[-1], tiles[-1]]))[: len(x) % he.slots][-2:]
    squares = he.fold(he.relinearize(he.total(he.call(he.do.square, tile) for tile in tiles)), 1, he.slots)
    mean = he.decrypt(he.fold(he.total(tiles), 1, he.slots))[0] / len(x)
    return [mean, he.decrypt(squares)[0] / len(x) - mean**2, *last]


def logistic(
    he: ByHand, rows: Array, offset: Array, factor: Array, weights: Array, bias: Array
) -> list[float]:
    he.keys()
    columns = ((rows - offset) * factor).T
    scores = he.total(he.times(he.encrypt(column), float(weight)) for column, weight in zip(columns, weights))
    return probabilities(he.decrypt(he.plus(scores, float(bias[0])))[: len(rows)])


def mnist(
    he: ByHand,
    picture: Array,
    kernels: Array,
    b0: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    _samples: Array,
) -> list[float]:
    """In 16 blocks of 256 slots."""
    he.keys([1, 4, 16, 64, 256, 1024], relin=True)
    block, place = np.divmod(np.arange(he.slots), 256)
    # A block is one of the 49 taps, for all 4 channels of 64 windows. Adding the blocks leaves a copy in each.
    taps, weights = np.tile(windows(picture).T, 4).ravel(), np.repeat(kernels.reshape(4, 49).T, 64)
    products = (
        he.times(tile, weights[he.slots * at :][: he.slots]) for at, tile in enumerate(he.tiles(taps))
    )
    x = he.square(he.plus(he.fold(he.rescale(he.total(products)), 256, he.slots), b0[place // 64]))
    # A block computes four of the 64 hidden values, into its first slots.
    unit = 4 * block + place % 4
    x = he.diagonals(x, [w1[unit, (place + k) % 256] for k in range(4)], 1, 1)
    x = he.square(he.plus(he.rescale(he.fold(x, 4, 256)), b1[unit]))
    # Its share of the ten scores goes to the ten slots that end at its first.
    he.scale /= 32
    diagonals = []
    for k in range(13):
        score = place + 9 - k
        held = np.where((place < 4) & (score >= 0) & (score < 10), w2[score % 10, unit], 0)
        diagonals.append(np.roll(held, -k))
    scores = he.fold(he.diagonals(x, diagonals, 1, 1), 256, he.slots)
    return (np.array(he.decrypt(scores)[247:257]) + b2).tolist()
