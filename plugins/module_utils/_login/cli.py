"""What the Azure CLI knows about its own login."""

from __future__ import annotations

import json
import shutil
import subprocess

from .._clock import Deadline
from .._compare import Body
from .._errors import Failure


def is_installed() -> bool:
    return shutil.which("az") is not None


def show(subject: str, deadline: Deadline) -> Body:
    """`az account show` or `az cloud show`."""
    command = [shutil.which("az") or "az", subject, "show", "--output", "json"]
    try:
        done = subprocess.run(
            command, capture_output=True, stdin=subprocess.DEVNULL, text=True, timeout=deadline.remaining(), check=False
        )
        if done.returncode == 0:
            return dict(json.loads(done.stdout))
        why = " ".join(done.stderr.split()).rstrip(".")
    except subprocess.TimeoutExpired:
        raise deadline.failure(f"run az {subject} show") from None
    except (OSError, ValueError, TypeError) as error:
        why = str(error)
    raise Failure("authentication", f"Could not log in: az {subject} show failed ({why}); run az login.")
