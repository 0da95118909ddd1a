"""Start the simulator. With a command, run it against the simulator; without, print the variables and wait."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import subprocess
import sys
import threading

from .server import Simulator


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: any free one")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="such as: ansible-playbook site.yml")
    arguments = parser.parse_args()
    command = arguments.command[1:] if arguments.command[:1] == ["--"] else arguments.command
    with Simulator(arguments.port) as simulator:
        if command:
            return subprocess.run(command, env={**os.environ, **simulator.environment}, check=False).returncode
        for name, value in simulator.environment.items():
            print(f"export {name}={shlex.quote(value)}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            threading.Event().wait()
    return 0


if __name__ == "__main__":
    sys.exit(main())
