"""The pytest plugin that `ordo run` puts on PYTHONPATH. It only loads the modules beside it.

They are compiled under names in angle brackets, which coverage.py never measures. Otherwise they
would count in the project's own coverage.
"""

import os
import sys
import types

for _name in ("exchange", "listing", "recorders", "watcher", "tracing", "journal", "hooks"):
    _module = sys.modules["ordo_run_" + _name] = types.ModuleType("ordo_run_" + _name)
    _module.FOLDER = os.path.dirname(__file__)
    with open(os.path.join(_module.FOLDER, "ordo_run_parts", _name + ".py"), "rb") as _file:
        exec(compile(_file.read(), "<ordo " + _name + ">", "exec"), _module.__dict__)

from ordo_run_hooks import (  # noqa: E402, F401
    pytest_addoption,
    pytest_configure,
    pytest_load_initial_conftests,
)
