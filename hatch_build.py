"""The build backend: Hatchling, and a hook that compiles the kernels into a wheel.

An editable install gets none, so that it compiles each kernel on first use, and after an edit.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from typing import Any

import hatchling.build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


def __getattr__(name: str) -> Any:
    return getattr(hatchling.build, name)


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    """Asked for here, since Hatchling would install Numba for an editable build too."""
    with open("pyproject.toml", "rb") as file:
        needs = tomllib.load(file)["project"]["dependencies"]
    numba = [need for need in needs if need.startswith("numba")]
    return hatchling.build.get_requires_for_build_wheel(config_settings) + numba


class KernelsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        path = [self.root, os.path.join(self.root, "kernels"), os.environ.get("PYTHONPATH")]
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, path)), "PYVW_CHECKED": ""}
        command = [sys.executable, "-m", "pyvw_cli.core.native.shipping", self.scratch.name]
        subprocess.run(command, env=os.environ | settings, check=True)
        if os.listdir(self.scratch.name):
            build_data["force_include"][self.scratch.name] = "pyvw_kernels/compiled"
            # The code uses nothing of Python's, so one wheel suits every version.
            platform = next(tag for tag in platform_tags() if not tag.startswith(("many", "musl")))
            build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
