"""Ordo's generator, xoshiro256**, so that a search here makes the same choices as Ordo's."""
import numba
import numpy as np
from numpy import uint64


def seeded(seed):
    """The state of `ordo.rng(seed)`, which SplitMix64 fills."""
    state = []
    for _ in range(4):
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        value = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
        state.append(value ^ value >> 31)
    return np.array(state, uint64)


@numba.njit
def rotated(value, bits):
    return value << uint64(bits) | value >> uint64(64 - bits)


@numba.njit
def below(state, bound):
    """A number from 0 to bound - 1. Ordo draws again once in about 2^64 / bound calls."""
    drawn = rotated(state[1] * uint64(5), 7) * uint64(9)
    shifted = state[1] << uint64(17)
    state[2] ^= state[0]
    state[3] ^= state[1]
    state[1] ^= state[2]
    state[0] ^= state[3]
    state[2] ^= shifted
    state[3] = rotated(state[3], 45)
    high, low = drawn >> uint64(32), drawn & uint64(0xFFFFFFFF)
    return np.int64((high * uint64(bound) + (low * uint64(bound) >> uint64(32))) >> uint64(32))


@numba.njit
def shuffled(state, count):
    order = np.arange(count).astype(np.int32)
    for last in range(count - 1, 0, -1):
        chosen = below(state, last + 1)
        order[chosen], order[last] = order[last], order[chosen]
    return order
