"""Moved to `module_utils/_machine_parts.py`, which teardown shares: import from there. This file is about to go."""

from .._machine_parts import *  # noqa: F403
