"""The tag by which a rerun finds what a deleted VM left behind. `docs/virtual-machines.md` describes its format."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from .._api_versions import PROVIDERS
from .._compare import Body
from .._context import Context
from .._errors import Failure, attempt
from .._ids import ResourceId
from .._operations import begin
from .._presence import list_under
from .._reconcile import lost_a_race
from .._tags import tag_of

_VERSION = "1"
_PREFIX = "verified.azure.leftover-of."
_TAGS_API = "2021-04-01"
#: How long a busy resource may refuse a tag, and how long Azure's resource list may take to show one.
_PATIENCE_SECONDS = 60


def _digest(resource: ResourceId) -> str:
    """IDs are too long for a tag, and hold slashes, which its name may not."""
    return hashlib.sha256(resource.key.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Marker:
    #: The `vmId`, which tells the VM from others that had its name.
    vm_id: str
    #: How the resource belonged to the VM.
    ties: frozenset[str]


class Markers:
    """The markers of every VM that has had one resource ID."""

    def __init__(self, context: Context, machine: ResourceId) -> None:
        self._context = context
        self._machine = machine
        self.tag = f"{_PREFIX}{_digest(machine)}"
        #: What the latest search covered.
        self._searched: ResourceId | None = None

    def value(self, resource: ResourceId, marker: Marker) -> str:
        ties = ",".join(sorted(marker.ties))
        return f"v={_VERSION};vmId={marker.vm_id};on={_digest(resource)};ties={ties};vm={self._machine.name}"

    def read(self, resource: ResourceId, body: Body) -> Marker | None:
        """None also for a tag that was copied from another resource. Fails on a format that it does not know."""
        value = tag_of(body, self.tag)
        if value is None:
            return None
        fields = dict(field.partition("=")[::2] for field in value.split(";"))
        if fields.get("v") != _VERSION or not fields.keys() >= {"vmId", "on", "ties"}:
            raise Failure(
                "conflict",
                f"The tag {self.tag} on {resource.label} is not in format {_VERSION}: "
                "use the release of the collection that wrote it, or remove it.",
            )
        if fields["on"] != _digest(resource):
            return None
        return Marker(fields["vmId"], frozenset(fields["ties"].split(",")))

    def listed(self) -> list[ResourceId]:
        """What Azure lists as marked, in any group. The list lags, so each must be read."""
        self._searched = None
        found = attempt(lambda: self._listed_in(self._machine.subscription))
        if isinstance(found, Failure) and found.kind == "forbidden":
            self._context.report.warn(
                f"The subscription's resources could not be listed ({found.cause}), so what an earlier "
                f"delete of {self._machine.label} left behind may go unnoticed."
            )
            found = attempt(lambda: self._listed_in(self._machine.group or self._machine))
        if isinstance(found, Failure) and found.kind != "forbidden":
            raise found
        return [] if isinstance(found, Failure) else found

    def await_listing(self, marked: list[ResourceId]) -> None:
        """Wait until a rerun would find them, and warn of those that it may not."""
        backoff = self._context.backoff(f"see the markers of {self._machine.label} listed")
        while marked:
            listed = set(self.listed())
            marked = [
                item for item in marked if item not in listed and self._searched and self._searched.contains(item)
            ]
            if not marked or backoff.elapsed >= _PATIENCE_SECONDS:
                break
            backoff.pause()
        for item in marked:
            self._context.report.warn(
                f"{item.label} was to be marked, but Azure's search does not show it: "
                "if it outlives its VM, a rerun may not find it."
            )

    def _listed_in(self, scope: ResourceId) -> list[ResourceId]:
        query = {"$filter": f"tagName eq '{self.tag}'"}
        items = list_under(self._context, scope, "resources", PROVIDERS, query, allow_missing="parent")
        self._searched = scope
        return [ResourceId.from_azure(item["id"]) for item in items]

    def write(self, resource: ResourceId, value: str) -> None:
        self._patch(resource, "Merge", value, f"mark {resource.label}")

    def clear(self, resource: ResourceId, value: str) -> None:
        self._patch(resource, "Delete", value, f"remove the tag {self.tag} from {resource.label}")

    def _patch(self, resource: ResourceId, operation: str, value: str, doing: str) -> None:
        """The tags API changes one tag, so no other writer's is lost."""
        url = self._context.arm.url(resource, "providers/Microsoft.Resources/tags/default", _TAGS_API)
        body = {"operation": operation, "properties": {"tags": {self.tag: value}}}
        backoff = self._context.backoff(doing)
        while True:
            try:
                begin(self._context, "PATCH", url, doing, body=body).follow()
                return
            except Failure as failure:
                if not lost_a_race(failure) or backoff.elapsed >= _PATIENCE_SECONDS:
                    raise
            backoff.pause()
