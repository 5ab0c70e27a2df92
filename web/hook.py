"""Hatch's build hook. A source archive carries the built pages, so building from one runs no npm."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, Path(self.root, "web/build.py")], check=True)
        build_data["artifacts"].append("/src/daywise/web/static")
