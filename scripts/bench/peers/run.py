"""Times a technique under Numba or SciPy: run.py LIBRARY TECHNIQUE SECONDS FILE...

Each file has a line of unit numbers for each test. For each, this prints a line with the least CPU
seconds that ordering took, and then the order. Reading, compiling and building the index from units
to tests are not timed.
"""
import importlib
import sys
import time

import numpy as np
import scipy.sparse


def read(path):
    with open(path) as file:
        rows = [np.array(line.split(), np.int32) - 1 for line in file]
    starts = np.cumsum([0] + [len(row) for row in rows])
    units = np.concatenate(rows)
    return scipy.sparse.csr_array((np.ones(len(units), np.int32), units, starts))


library, name, budget, *paths = sys.argv[1:]
technique = getattr(importlib.import_module("with_" + library), name)
tiny = scipy.sparse.csr_array(np.eye(3, dtype=np.int32))
for matrix in [tiny] + [read(path) for path in paths]:
    by_unit = matrix.T.tocsr()
    for each in (matrix, by_unit):
        each.indices, each.indptr = each.indices.astype(np.int32), each.indptr.astype(np.int32)
    times = []
    while len(times) < 10 and sum(times) < float(budget):
        started = time.process_time()
        order = technique(matrix, by_unit)
        times.append(time.process_time() - started)
    if matrix is not tiny:
        print(min(times), *(np.asarray(order) + 1))
