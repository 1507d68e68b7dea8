"""Prints each of the game's dependencies, pinned to the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

for requirement in tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
