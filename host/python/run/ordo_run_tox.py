"""A tox plugin that hands Ordo's variables to the test commands, which tox would run without."""

import os

from tox.plugin import impl


@impl
def tox_before_run_commands(tox_env) -> None:
    variables = tox_env.environment_variables
    here = os.path.dirname(__file__)
    paths = [path for path in variables.get("PYTHONPATH", "").split(os.pathsep) if path]
    if "ORDO_RUN" in os.environ:
        variables["ORDO_RUN"] = os.environ["ORDO_RUN"]
        variables["PYTHONPATH"] = os.pathsep.join(paths if here in paths else paths + [here])
