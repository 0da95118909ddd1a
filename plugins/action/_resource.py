# Copyright (c) The verified.azure contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
# SPDX-License-Identifier: GPL-3.0-or-later

"""Ansible's normal action, without a costly pass of the garbage collector. `meta/runtime.yml` routes every module here.

ansible-test wants the file named after a module. Without the underscore it would also take over another collection's
`resource` in a play that has the `collections` keyword.
"""

from __future__ import annotations

import gc
from typing import Any

from ansible.plugins.action import ActionBase

#: More than the syntax trees of our largest module take.
_OBJECTS_PER_COLLECTION = 200_000


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Any:
        # Ansible parses every file that a module ships. Ours are enough to set off a full collection, which makes
        # this forked worker copy the controller's whole heap. The setting ends with the worker, after one task.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        normal = self._shared_loader_obj.action_loader.get(
            "ansible.legacy.normal",
            task=self._task,
            connection=self._connection,
            play_context=self._play_context,
            loader=self._loader,
            templar=self._templar,
            shared_loader_obj=self._shared_loader_obj,
        )
        return normal.run(task_vars=task_vars)
