"""Start the simulator. With a command, run it against the simulator; without, print the variables and wait."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import signal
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
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Simulator(arguments.port) as simulator:
            return _run(command, simulator.environment) if command else _serve(simulator.environment)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        return 130


def _own_login(environment: dict[str, str]) -> list[str]:
    """The user's variables, of which some would outrank the simulator's or name a real login host."""
    return sorted(name for name in os.environ if name.startswith("AZURE_") and name not in environment)


def _run(command: list[str], environment: dict[str, str]) -> int:
    dropped = _own_login(environment)
    inherited = {name: value for name, value in os.environ.items() if name not in dropped}
    return subprocess.run(command, env={**inherited, **environment}, check=False).returncode


def _serve(environment: dict[str, str]) -> int:
    lines = [f"unset {shlex.quote(name)}" for name in _own_login(environment)]
    lines += [f"export {name}={shlex.quote(value)}" for name, value in environment.items()]
    with contextlib.suppress(KeyboardInterrupt):
        print("\n".join(lines), flush=True)
        threading.Event().wait()
    return 0


if __name__ == "__main__":
    sys.exit(main())
