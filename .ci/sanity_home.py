"""Fill a scratch HOME, so that `ansible-test sanity` can build its venvs from a package index alone.

ansible-test hides the PIP_* variables from pip, and downloads a get-pip script unless its cache holds one.
`--prepare HOME` writes the caller's pip settings there, and caches this file as that script.
"""

from __future__ import annotations

import configparser
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path


def copy_pip_settings(home: Path) -> None:
    settings = configparser.RawConfigParser()
    settings.read([Path.home() / ".pip/pip.conf", Path.home() / ".config/pip/pip.conf"])
    variables = {name[4:].lower().replace("_", "-"): value for name, value in os.environ.items() if name[:4] == "PIP_"}
    settings.read_dict({"global": variables})
    (home / ".pip").mkdir(mode=0o700, parents=True, exist_ok=True)
    with (home / ".pip/pip.conf").open("w") as file:
        settings.write(file)


def cache_as_get_pip(home: Path) -> None:
    pins = importlib.metadata.distribution("ansible-core").locate_file("ansible_test/_internal/python_requirements.py")
    cache = home / ".ansible/test/cache"
    cache.mkdir(parents=True, exist_ok=True)
    for version in re.findall(r"""pip=['"]([\d.]+)['"]""", pins.read_text()):
        shutil.copy(__file__, cache / f"get_pip_{version.replace('.', '_')}.py")


def get_pip(arguments: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "ensurepip"], check=True)
    wanted = [argument for argument in arguments if argument not in ("--no-setuptools", "--no-wheel")]
    subprocess.run([sys.executable, "-m", "pip", "install", *wanted], check=True)


if __name__ == "__main__":
    if sys.argv[1] == "--prepare":
        copy_pip_settings(Path(sys.argv[2]))
        cache_as_get_pip(Path(sys.argv[2]))
    else:
        get_pip(sys.argv[1:])
