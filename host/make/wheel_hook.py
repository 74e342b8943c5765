"""Fills the wheel with what `make install` writes, so that pip puts it in bin/ and share/."""

import os
import platform
import subprocess
import tempfile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Enough for the tour, the examples and `ordo new`. The archive has the others.
CORPORA = "java-releases python-releases"


class InstallWithMake(BuildHookInterface):
    def initialize(self, version, build_data):
        self.prefix = tempfile.TemporaryDirectory()
        make = ["make", f"-j{os.cpu_count()}", "install", f"CORPORA={CORPORA}"]
        make += ["DESTDIR=", f"PREFIX={self.prefix.name}"]
        # `make dist` brings an executable of its own, which may be for another processor.
        make += [f"EXECUTABLE={os.environ.get('ORDO_EXECUTABLE', '$(BUILD)/ordo')}"]
        processor = os.environ.get("ORDO_PROCESSOR", platform.machine())
        subprocess.run(make, cwd=self.root, check=True)

        build_data["shared_scripts"] = {f"{self.prefix.name}/bin/ordo": "ordo"}
        build_data["shared_data"] = {f"{self.prefix.name}/share": "share"}
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-linux_{processor}"

    def finalize(self, version, build_data, artifact_path):
        self.prefix.cleanup()
