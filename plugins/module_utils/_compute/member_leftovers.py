"""How a rerun finds the parts that outlived a Flexible member. `docs/scale-sets.md` describes the marker.

A marker can be older than the owner's decision to keep a disk, so it makes a task wait and fail, but never delete.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import partial

from .._compare import Body, dig
from .._deletion import Deletion, Running
from .._errors import Failure, attempt, some_of
from .._ids import ResourceId, same_id
from .._machine_parts import users_of
from .._presence import locate
from .._tags import tag_of
from .._targets import ArmTarget
from .machine_dependents import ATTACHED, DELETE_OPTION
from .machine_marker import Marker, Markers
from .members import Members


class _Ended:
    """The delete that an earlier run sent."""

    status = request_id = None

    def follow(self, settled: Callable[[], bool] | None = None) -> bool:
        return True


class _Leftover(ArmTarget):
    """It gets as long to go as any resource after its delete."""

    advice = ""

    def start(self, seen: Body) -> Running:
        return _Ended()

    def foresee(self, seen: Body) -> list[str]:
        return [f"Azure, which has left it {self.advice}"]

    def leftover(self, body: Body) -> str:
        return self.advice


class Leftovers:
    """The tag is named after the set, so one search serves all members, those that no list names any more too."""

    def __init__(self, members: Members) -> None:
        self._members = members
        self._context = members.context
        self._markers = Markers(members.context, members.set_id)
        #: The members whose delete this task decided on, by `vmId`. What they do not take along is meant to stay.
        self.decided: set[str] = set()
        #: The parts whose member is about to go, each with the refusal of its marker if there was one.
        self._marking: dict[ResourceId, Failure | None] = {}
        #: By group, so that a large batch is not refused part by part.
        self._forbidden: dict[ResourceId | None, Failure] = {}

    def mark(self, member: ResourceId, vm_id: str, part: Body) -> None:
        """A refusal stops no delete, since broken members are the ones that most need deleting."""
        part_id = ResourceId.from_azure(part["id"])
        value = Markers(self._context, member).value(part_id, Marker(vm_id, frozenset((ATTACHED, DELETE_OPTION))))
        refusal = None
        if tag_of(part, self._markers.tag) != value:
            refusal = self._forbidden.get(part_id.group) or attempt(partial(self._markers.write, part_id, value))
        # Azure can garble the verdict on a disk's tags, so the search for the marker decides.
        self._marking[part_id] = refusal if refusal and refusal.kind != "operation_failed" else None
        if refusal and refusal.kind == "forbidden":
            self._forbidden[part_id.group] = refusal

    def await_markers(self) -> None:
        """A task can be killed at any time, so a rerun must be able to find them before the members go."""
        marking, self._marking = self._marking, {}
        if refused := {part.name: refusal for part, refusal in marking.items() if refusal}:
            first = next(iter(refused.values()))
            why = f"the caller lacks {first.action}" if first.action else first.cause
            self._context.report.warn(
                f"{some_of(list(refused))} could not be marked ({why}): "
                "a rerun will not find one that outlives its member."
            )
        self._markers.await_listing([part for part, refusal in marking.items() if not refusal])

    def settle(self, names: Collection[str] | None = None) -> None:
        """After a delete that went well: follow what earlier runs left of the named members, or of any."""
        receipts = self._context.report.expect_deletions()
        followed = {key for key, receipt in receipts.items() if receipt.outcome != "kept"}
        went_well = all(receipts[key].outcome in ("deleted", "already_absent", "would_delete") for key in followed)
        if not (went_well and self._members.may_be_flexible):
            return
        marked = self._markers.listed()
        wanted = None if names is None else {name.lower() for name in names}
        self._context.all(partial(self._settle, marked, wanted), [p for p in marked if p.key not in followed])

    def _settle(self, marked: list[ResourceId], wanted: set[str] | None, part: ResourceId) -> None:
        context, tag = self._context, self._markers.tag
        body = locate(context, part).body
        marker = self._markers.read(part, body) if body else None
        value = tag_of(body or {}, tag) or ""
        name = re.search(r";vm=([^;]+)", value)
        if not (body and marker and name) or (wanted is not None and name[1].lower() not in wanted):
            return
        if marker.vm_id in self.decided or part.key in context.report.expect_deletions():
            self._unmark(part, value)
            return
        member = self._members.beside_set(name[1])
        target = _Leftover(context, part, allow_missing="parent")
        target.advice = f"without its VM {member.name} (delete it, or remove its tag {tag} to keep it)"
        machine = locate(context, member).body
        is_same = same_id(dig(machine, "properties.vmId"), marker.vm_id)
        if machine and is_same and not target.is_deleting(machine):
            return
        going = [*marked, *([member] if is_same or not machine else [])]
        if others := [user.name for user in users_of(body) if not any(item.contains(user) for item in going)]:
            Deletion(target).keep(f"It is in use by {some_of(others)}.", body)
            self._unmark(part, value)
        else:
            Deletion(target).run()

    def _unmark(self, part: ResourceId, value: str) -> None:
        if self._context.check_mode:
            self._context.report.mark_changed()
        elif refusal := attempt(partial(self._markers.clear, part, value)):
            self._context.report.warn(refusal.msg)
