"""Resource groups: writing one, and deleting one only as far as the task allows."""

from __future__ import annotations

import json
from collections.abc import Callable

from .._compare import Body, dig, provisioning_state, region, without_none
from .._context import Context
from .._deletion import Deletion, Running
from .._errors import Failure, attempt, invalid, some_of
from .._ids import ResourceId
from .._operations import Operation
from .._preflight import reads_everything
from .._reconcile import Resource
from .._tags import check_tags, wanted_tags
from .any_target import AnyTarget
from .listing import id_of, is_there, listed_in, short_name, still_there


class Group(Resource):
    def __init__(self, context: Context) -> None:
        self._tags = check_tags(context.params["tags"])
        super().__init__(context, context.group(context.params["name"]))

    def wanted(self, current: Body | None) -> Body:
        params = self.context.params
        tags = wanted_tags(self._tags, params["append_tags"], current)
        return without_none({"location": region(params["location"]), "tags": tags})

    def create_body(self, wanted: Body) -> Body:
        if "location" not in wanted:
            raise invalid(f"Could not create {self.id.label}: give a location.")
        return wanted


def group_state(body: Body) -> Body:
    """As `resourcegroup` returns it."""
    shown = {key: body.get(key) for key in ("id", "name", "location", "tags")}
    return {**shown, "provisioning_state": provisioning_state(body)}


def group_shape(body: Body) -> Body:
    """As `resourcegroup_info` returns it."""
    shown = {key: body.get(key) for key in ("id", "name", "type", "location", "tags")}
    properties = {"provisioning_state": provisioning_state(body)}
    return {**shown, "managed_by": body.get("managedBy"), "properties": properties}


def contents(context: Context, group: ResourceId) -> list[Body]:
    return still_there(context, listed_in(context, group, "parent"))


def holds_anything(context: Context, group: ResourceId) -> bool:
    return any(is_there(context, item) for item in listed_in(context, group, "parent"))


def refuse_blind_spot(context: Context, group: ResourceId, way_out: str) -> None:
    """Fail if the group's list may hide resources from the caller."""
    if reads_everything(context, group) is not False:
        return
    raise Failure(
        "forbidden",
        f"Could not tell what {group.label} holds: its list leaves out what the caller may not read; "
        f"grant */read on the group, or set {way_out}: true.",
        action="*/read",
        scope=str(group),
    )


class GroupTarget(AnyTarget):
    """A group with all that is in it. Whether that is allowed is the caller's to decide."""

    def start(self, seen: Body) -> Running | None:
        running = super().start(seen)
        return _GroupDelete(running, self) if isinstance(running, Operation) else running

    def leftover(self, body: Body) -> str:
        return f"{super().leftover(body)} and holding {self.what_is_left({})}"

    def what_is_left(self, error: Body) -> str:
        """Each resource that can still be read, with Azure's reason if `error` has one."""
        details = [item for item in error.get("details") or () if isinstance(item, dict)]
        reasons = {str(item.get("target")).lower(): _reason(item) for item in details}
        left = attempt(lambda: contents(self.context, self.id))
        if isinstance(left, Failure):
            return (
                some_of([f"{item.get('target')} ({_reason(item)})" for item in details]) or "what could not be listed"
            )
        resources = sorted(map(id_of, left), key=lambda resource: resource.key not in reasons)
        self.context.report.results["resources"] = [str(resource) for resource in resources]
        named = [short_name(item) + (f" ({reasons[item.key]})" if item.key in reasons else "") for item in resources]
        return some_of(named) or "nothing that is listed"


def _names(resources: list[ResourceId]) -> str:
    return some_of([short_name(resource) for resource in resources])


def _reason(detail: Body) -> str:
    """ARM passes the provider's error on as JSON in a string."""
    try:
        error = dig(json.loads(detail.get("message") or ""), "error") or detail
    except ValueError:
        error = detail
    return ": ".join(str(dig(error, key)).rstrip(".") for key in ("code", "message") if dig(error, key))


class _GroupDelete:
    """The operation, with a failure that names what is left."""

    def __init__(self, operation: Operation, target: GroupTarget) -> None:
        self._operation = operation
        self._target = target

    @property
    def status(self) -> str | None:
        return self._operation.status

    @property
    def request_id(self) -> str | None:
        return self._operation.request_id

    def follow(self, settled: Callable[[], bool] | None = None) -> bool:
        try:
            return self._operation.follow(settled)
        except Failure as failure:
            if failure.kind != "operation_failed":
                raise
            left = self._target.what_is_left(self._operation.latest.error)
            raise failure.reworded(
                f"Could not delete {self._target.label}: the operation ended {self.status} "
                f"({failure.code or 'no error code'}) and left {left}; resolve that and run the task again."
            ) from failure


class _EmptyGroupTarget(GroupTarget):
    """A group that may go only if it holds nothing."""

    def __init__(self, context: Context, group: ResourceId) -> None:
        super().__init__(context, group)
        self.held: list[ResourceId] = []

    def blockers(self, seen: Body) -> list[str]:
        self.held = [id_of(item) for item in contents(self.context, self.id)]
        if not self.held:
            refuse_blind_spot(self.context, self.id, "force_delete_nonempty")
            return []
        self.context.report.results["resources"] = [str(resource) for resource in self.held]
        return [f"its contents {_names(self.held)}"]

    def start(self, seen: Body) -> Running | None:
        if not self.blockers(seen):
            return super().start(seen)
        if self.is_deleting(seen):
            return None  # That delete is only watched: another could take contents that its rollback would spare.
        raise Failure(
            "conflict",
            f"Could not delete {self.label}: it still holds {_names(self.held)}; "
            "delete those first, or set force_delete_nonempty: true.",
            scope=str(self.id),
        )


def delete_group(context: Context, group: ResourceId, force: bool) -> Body:
    """Returns the module's own keys."""
    target = GroupTarget(context, group) if force else _EmptyGroupTarget(context, group)
    deletion = Deletion(target)
    seen = deletion.look()
    if seen is None:
        return {"state": {}, "contains_resources": False}
    # A list that cannot be read does not stop a forced delete, and does not pass for an empty one.
    held: object = force and attempt(lambda: holds_anything(context, group))
    deletion.run()
    status = {"status": "Deleted"} if deletion.outcome == "deleted" else {}
    held = target.held if isinstance(target, _EmptyGroupTarget) else held
    return {"state": {**group_state(seen), **status}, "contains_resources": bool(held)}


def any_target(context: Context, resource: ResourceId, allow_missing: str | None = None) -> AnyTarget:
    kind = GroupTarget if resource == resource.group else AnyTarget
    return kind(context, resource, allow_missing=allow_missing)
