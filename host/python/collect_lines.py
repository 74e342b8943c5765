"""Prints the lines of each file that each test ran, as JSON. The argument is coverage.py's data."""

import json
import os
import sys

import coverage

data = coverage.CoverageData(sys.argv[1])
data.read()
lines = {}
for file in data.measured_files():
    path = os.path.relpath(file)
    for line, tests in data.contexts_by_lineno(file).items():
        for test in tests:
            lines.setdefault(test, {}).setdefault(path, []).append(line)
json.dump(lines, sys.stdout)
