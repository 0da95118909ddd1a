"""`make faults`. The product imports only under its collection path, which ANSIBLE_COLLECTIONS_PATH gives."""

from __future__ import annotations

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path[:0] = os.environ.get("ANSIBLE_COLLECTIONS_PATH", "").split(os.pathsep)
    sys.exit(importlib.import_module("ansible_collections.verified.azure.tests.faults.campaign").main())
