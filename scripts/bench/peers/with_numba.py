"""The example techniques as compiled loops. Gains and overlaps are kept up to date through an index
from units to tests, and only the waiting tests are scanned. Indices are unsigned, which spares
Numba the check for negative ones."""
import functools

import numba
import numpy as np

from generator import below, seeded, shuffled

SIZE, GENERATIONS = 64, 100


def compiled(function):
    loops = numba.njit(function)

    @functools.wraps(function)
    def technique(by_test, by_unit):
        arrays = by_test.indptr, by_test.indices, by_unit.indptr, by_unit.indices
        return loops(*(array.view(np.uint32) for array in arrays), seeded(1))

    return technique


@numba.njit
def best_place(waiting, first, key, tie_key):
    best, most, most_tied = first, key[waiting[first]], tie_key[waiting[first]]
    rest = waiting[first:]
    for place in range(len(rest)):
        test = rest[place]
        if key[test] >= most and (key[test] > most or tie_key[test] > most_tied):
            best, most, most_tied = first + place, key[test], tie_key[test]
    return best


@numba.njit
def move_to_front(order, first, place):
    """The tests after `first` stay in input order."""
    stretch = order[first:place + 1]
    test = stretch[-1]
    for i in range(len(stretch) - 1, 0, -1):
        stretch[np.uint32(i)] = stretch[np.uint32(i - 1)]
    stretch[0] = test
    return test


@numba.njit
def copy(source, target):
    for i in range(len(source)):
        target[i] = source[i]


@compiled
def ocp(starts, units, unit_starts, tests, _):
    totals = (starts[1:] - starts[:-1]).astype(np.int32)
    gains, previous = totals.copy(), totals.copy()
    covered = np.zeros(len(unit_starts) - 1, np.bool_)
    order = np.arange(len(totals)).astype(np.uint32)
    for position in range(len(order)):
        place = best_place(order, position, gains, previous)
        if gains[order[place]] == 0:
            covered[:] = False
            copy(totals, gains)
            place = best_place(order, position, totals, totals)
            if totals[order[place]] == 0:
                break
        test = move_to_front(order, position, place)
        copy(gains, previous)
        for unit in units[starts[test]:starts[test + 1]]:
            if not covered[unit]:
                covered[unit] = True
                for other in tests[unit_starts[unit]:unit_starts[unit + 1]]:
                    gains[other] -= 1
    return order


@compiled
def farthest_first(starts, units, unit_starts, tests, _):
    totals = (starts[1:] - starts[:-1]).astype(np.int32)
    nearest, shared = np.full(len(totals), np.inf), np.zeros(len(totals), np.int32)
    order = np.arange(len(totals)).astype(np.uint32)
    for position in range(len(order)):
        test = move_to_front(order, position, best_place(order, position, nearest, totals))
        if nearest[test] == 0:
            continue
        shared[:] = 0
        for unit in units[starts[test]:starts[test + 1]]:
            for other in tests[unit_starts[unit]:unit_starts[unit + 1]]:
                shared[other] += 1
        own = totals[test]
        for other in range(len(totals)):
            either = own + totals[other] - shared[other]
            nearest[other] = min(nearest[other], (either - shared[other]) / max(either, 1))
    return order


@numba.njit
def score_all(orders, unit_starts, tests, weights):
    """The whole population is scored side by side, which compiles to vector instructions."""
    positions = np.empty((orders.shape[1], SIZE), np.int32)
    for i in range(SIZE):
        for position, test in enumerate(orders[i]):
            positions[test, i] = position
    scores, firsts = np.zeros(SIZE, np.int64), np.empty(SIZE, np.int32)
    for unit in range(len(weights)):
        if unit_starts[unit] < unit_starts[unit + 1]:
            firsts[:] = orders.shape[1]
            for test in tests[unit_starts[unit]:unit_starts[unit + 1]]:
                for i in range(SIZE):
                    firsts[i] = min(firsts[i], positions[test, i])
            for i in range(SIZE):
                scores[i] -= weights[unit] * firsts[i]
    return scores


@numba.njit
def parent(state, scores):
    one, other = below(state, SIZE), below(state, SIZE)
    return other if scores[other] > scores[one] else one


@compiled
def evolution(starts, _, unit_starts, tests, state):
    count = len(starts) - 1
    weights = count // np.maximum((unit_starts[1:] - unit_starts[:-1]).astype(np.int64), 1)
    orders = np.empty((SIZE, count), np.uint32)
    children, remains = np.empty_like(orders), np.empty(count, np.uint8)
    for i in range(SIZE):
        orders[i] = shuffled(state, count)
    scores = score_all(orders, unit_starts, tests, weights)
    for _generation in range(GENERATIONS):
        copy(orders[scores.argmax()], children[0])
        for child in children[1:]:
            head, rest = orders[parent(state, scores)], orders[parent(state, scores)]
            length = below(state, count) + 1
            remains[:] = 1
            for position in range(length):
                child[position] = head[position]
                remains[head[position]] = 0
            for test in rest:
                if length == count:
                    break
                child[length] = test
                length += remains[test]
            one, other = below(state, count), below(state, count)
            child[one], child[other] = child[other], child[one]
        orders, children = children, orders
        scores = score_all(orders, unit_starts, tests, weights)
    return orders[scores.argmax()]
