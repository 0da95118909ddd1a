"""Moved to `module_utils/_recycle_bin.py`, which generic deletes share: import from there. This file is about to go."""

from .._recycle_bin import *  # noqa: F403
