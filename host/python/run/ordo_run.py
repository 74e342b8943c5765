"""The pytest plugin that `ordo run` puts on PYTHONPATH. It only starts hooks.py.

That and the other parts are compiled under names in angle brackets, which coverage.py never
measures. Otherwise they would count in the project's own coverage.
"""

import os
import sys
import types

_hooks = sys.modules["ordo_run_hooks"] = types.ModuleType("ordo_run_hooks")
_hooks.FOLDER = os.path.dirname(__file__)
with open(_hooks.FOLDER + "/ordo_run_parts/hooks.py", "rb") as _file:
    exec(compile(_file.read(), "<ordo hooks>", "exec"), _hooks.__dict__)

pytest_addoption = _hooks.pytest_addoption
pytest_configure = _hooks.pytest_configure
pytest_load_initial_conftests = _hooks.pytest_load_initial_conftests
