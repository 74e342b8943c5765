"""The example techniques on NumPy's arrays and SciPy's sparse matrices."""
import numpy as np

from generator import below, seeded, shuffled

SIZE, GENERATIONS = 64, 100


def best(key, tie_key):
    tied = np.flatnonzero(key == key.max())
    return tied[tie_key[tied].argmax()]


def row(matrix, number):
    return matrix.indices[matrix.indptr[number]:matrix.indptr[number + 1]]


def count_tests(by_unit, units):
    """For each test, how many of these units it covers."""
    if len(units) > 30:
        rows = by_unit[units].indices
    else:
        rows = np.concatenate([by_unit.indices[:0]] + [row(by_unit, unit) for unit in units])
    return np.bincount(rows, minlength=by_unit.shape[1])


def ocp(by_test, by_unit):
    totals = np.diff(by_test.indptr)  # A taken test's becomes -1.
    gains, previous = totals.copy(), totals.copy()
    uncovered, order = np.ones(by_test.shape[1], bool), []
    for _ in range(len(totals)):
        test = best(gains, previous)
        if gains[test] == 0:
            uncovered[:], gains, test = True, totals.copy(), totals.argmax()
        order.append(test)
        units = row(by_test, test)
        added = units[uncovered[units]]
        uncovered[added] = False
        previous, gains = gains, gains - count_tests(by_unit, added)
        gains[test] = totals[test] = -1
    return order


def farthest_first(by_test, by_unit):
    totals = np.diff(by_test.indptr)
    nearest, order = np.full(len(totals), np.inf), []
    for _ in range(len(totals)):
        test = best(nearest, totals)
        order.append(test)
        if nearest[test] > 0:
            shared = count_tests(by_unit, row(by_test, test))
            either = totals[test] + totals - shared
            np.minimum(nearest, (either - shared) / np.maximum(either, 1), out=nearest)
        nearest[test] = -1
    return order


def evolution(by_test, by_unit):
    state, count = seeded(1), by_test.shape[0]
    reach = np.diff(by_unit.indptr)
    weights, unit_starts = count // reach[reach > 0].astype(np.int64), by_unit.indptr[:-1][reach > 0]

    def score(order):
        positions = np.empty(count, np.int32)
        positions[order] = np.arange(count)
        return -weights @ np.minimum.reduceat(positions.take(by_unit.indices), unit_starts)

    def parent():
        one, other = below(state, SIZE), below(state, SIZE)
        return orders[other if scores[other] > scores[one] else one]

    orders = [shuffled(state, count) for _ in range(SIZE)]
    scores = [score(order) for order in orders]
    for _ in range(GENERATIONS):
        children = [orders[np.argmax(scores)]]
        while len(children) < SIZE:
            head, rest = parent(), parent()
            head = head[:below(state, count) + 1]
            remains = np.ones(count, bool)
            remains[head] = False
            child = np.concatenate((head, rest[remains[rest]]))
            one, other = below(state, count), below(state, count)
            child[one], child[other] = child[other], child[one]
            children.append(child)
        orders, scores = children, [score(child) for child in children]
    return orders[np.argmax(scores)]
