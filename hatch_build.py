"""Bundles the simulator's runtime into the wheel, so that using it needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RUNTIME = Path("fluency/simulator/runtime")
INSTALL = ("install", "--omit=dev", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund")


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        npm = shutil.which("npm")
        if npm is None:
            self.app.display_warning("npm was not found, so every command but `fluency run` will work.")
            return
        runtime = Path(self.root) / RUNTIME
        # A developer's own install, with the linters, is kept up to date and not pruned.
        tools = ("--include=dev",) if (runtime / "node_modules/typescript").exists() else ()
        try:
            subprocess.run([npm, *INSTALL, *tools, "--loglevel=error"], cwd=runtime, check=True)
            subprocess.run([npm, "run", "--silent", "build"], cwd=runtime, check=True)
        except subprocess.CalledProcessError as error:
            self.app.display_warning(f"The simulator was not built, so `fluency run` will not work: {error}")
