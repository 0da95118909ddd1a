"""Stands in for the get-pip script that ansible-test would download, so that sanity needs a package index only.

With `--cache` it copies itself to where ansible-test looks for that script.
"""

from __future__ import annotations

import ensurepip
import importlib.metadata
import re
import shutil
import subprocess
import sys
from pathlib import Path


def cache() -> None:
    source = importlib.metadata.distribution("ansible-core").locate_file(
        "ansible_test/_internal/python_requirements.py"
    )
    folder = Path.home() / ".ansible/test/cache"
    folder.mkdir(parents=True, exist_ok=True)
    for version in re.findall(r"""pip=['"]([\d.]+)['"]""", source.read_text()):
        shutil.copy(__file__, folder / f"get_pip_{version.replace('.', '_')}.py")


def install(arguments: list[str]) -> None:
    ensurepip.bootstrap()
    wanted = [argument for argument in arguments if argument not in ("--no-setuptools", "--no-wheel")]
    subprocess.run([sys.executable, "-m", "pip", "install", *wanted], check=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--cache"]:
        cache()
    else:
        install(sys.argv[1:])
