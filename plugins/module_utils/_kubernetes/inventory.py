"""What a release has put into the cluster, and which of it must stay."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

from .._compare import Body, dig
from .._errors import Failure, some_of
from .manifests import POLICY, Mention, marked_keep, mentions
from .objects import CLAIM, CRD, NAMESPACE, Cluster, Ref, annotation_of, is_terminating
from .records import Record, decode, list_stored

_OWNER = ("meta.helm.sh/release-namespace", "meta.helm.sh/release-name")
_KEEP = f"it is marked {POLICY}: keep"


def owner_of(body: Body) -> str | None:
    """`NAMESPACE/NAME` of the release that has marked a live object as its own."""
    namespace, name = (annotation_of(body, key) for key in _OWNER)
    return f"{namespace}/{name}" if name else None


@dataclass(frozen=True)
class Item:
    ref: Ref
    #: Some revision has it among its templates, rather than only as a hook or in `crds/`.
    templated: bool = False
    #: `helm uninstall` deletes it, without a look at the live object.
    doomed: bool = False
    #: `helm uninstall` puts a hook in its place.
    replaced_by_hook: bool = False
    #: Why the records want it to stay, if they do.
    spared: str | None = None
    #: Whether the cluster still serves its kind in the version of the last revision.
    served: bool = True


class Inventory:
    def __init__(self, cluster: Cluster, records: list[Record]) -> None:
        self._cluster = cluster
        self._latest = latest = records[-1]
        self._owner = f"{latest.ref.namespace}/{latest.name}"
        self._mentions = [mention for record in records for mention in mentions(record)]
        by_object: dict[Ref, list[Mention]] = defaultdict(list)
        kinds = {(m.ref.group, m.ref.version, m.ref.kind): m.ref for m in self._mentions}
        self._kinds = {key: cluster.kind(ref) for key, ref in kinds.items()}
        for mention in self._mentions:
            ref = mention.ref
            kind = self._kinds[ref.group, ref.version, ref.kind]
            by_object[Ref.of(kind, ref.namespace, ref.name) if kind else ref].append(mention)
        self.items = [self._item(ref, found) for ref, found in by_object.items()]

    def _item(self, ref: Ref, found: list[Mention]) -> Item:
        templates = [mention for mention in found if mention.role == "template"]
        last = [mention for mention in found if mention.revision == self._latest.revision]
        current = [mention for mention in last if mention.role == "template"]
        item = Item(ref, bool(templates), replaced_by_hook=any(mention.role == "delete hook" for mention in last))
        if current and not current[0].keep:
            asked = current[0].ref
            kind = self._kinds[asked.group, asked.version, asked.kind]
            return replace(item, doomed=True, served=kind is not None and kind.version == asked.version)
        if any(mention.keep for mention in templates):
            return replace(item, spared=_KEEP)
        if any(mention.role == "crd" for mention in found):
            return replace(item, spared="it comes from the chart's crds folder, which Helm never removes")
        if len(templates) < len(found):
            return replace(item, spared="it is a hook's object, which only its own deletion policy removes")
        return item

    def claims(self) -> list[Item]:
        """The PersistentVolumeClaims that the release's StatefulSets have made."""
        patterns: dict[str | None, set[str]] = defaultdict(set)
        for mention in self._mentions:
            for claim in mention.claims:
                patterns[mention.ref.namespace].add(re.escape(f"{claim}-{mention.ref.name}-") + "[0-9]+")
        refs = [
            Ref.of(CLAIM, namespace, listed["metadata"]["name"])
            for namespace, names in patterns.items()
            for listed in self._cluster.items(CLAIM.path(namespace), "list the volume claims", metadata_only=True)
            if re.fullmatch("|".join(names), listed["metadata"]["name"])
        ]
        known = {item.ref for item in self.items}
        return [Item(ref, spared="it holds a StatefulSet's data") for ref in refs if ref not in known]

    def is_foreign(self, body: Body) -> bool:
        return owner_of(body) not in (None, self._owner)

    def reason_to_keep(self, item: Item, body: Body, by_helm: bool = False) -> str | None:
        """Why the live object must not be deleted, to complete "because ...". `by_helm` says who would delete it."""
        if self.is_foreign(body):
            return f"it belongs to the release {owner_of(body)}"
        if item.spared:
            return item.spared
        if is_terminating(body):
            return None  # It is too late, and the wait for it must not end with a rerun.
        if owner_of(body) is None:
            return f"it lacks this release's annotation {_OWNER[1]}"
        if marked_keep(body):
            return _KEEP
        if item.ref.is_a(CLAIM) and not (by_helm and item.doomed):
            return "it may hold data, and Helm did not delete it"
        contents = self._cluster.context.once(("contents", item.ref), partial(self._contents, item.ref, body))
        return f"{some_of(contents)} would go with it" if contents else None

    def _contents(self, ref: Ref, body: Body) -> list[str]:
        """What must stay, and would not survive this namespace or CRD."""
        cluster = self._cluster
        if ref.is_a(NAMESPACE):
            stored = list_stored(cluster, ref.name, None, metadata_only=True)
            others = {f"{ref.name}/{dig(item, 'metadata.labels.name')}" for _driver, item in stored}
            others |= self._guests(ref.name)
            inside = [item for item in (*self.items, *self.claims()) if item.ref.namespace == ref.name]
        elif ref.is_a(CRD):
            member = Ref(
                body["spec"]["group"], body["spec"]["versions"][0]["name"], body["spec"]["names"]["kind"], None, "*"
            )
            kind = cluster.kind(member)
            listed = (
                cluster.items(kind.path(None), f"list the objects of {ref.label}", metadata_only=True) if kind else []
            )
            others = set(filter(None, map(owner_of, listed)))
            inside = [item for item in self.items if (item.ref.group, item.ref.kind) == (member.group, member.kind)]
        else:
            return []
        live = [(item, cluster.read(item.ref)) for item in inside if item.templated or item.ref.is_a(CLAIM)]
        kept = [item.ref.label for item, found in live if found and self.reason_to_keep(item, found, by_helm=True)]
        return [*(f"objects of the release {other}" for other in sorted(others - {self._owner})), *kept]

    def _guests(self, namespace: str) -> set[str]:
        """The releases that have objects in the namespace, wherever their records are."""
        cluster = self._cluster
        guests: set[str] = set()
        try:
            stored = cluster.context.once("all records", lambda: list_stored(cluster, None, None, metadata_only=False))
        except Failure as failure:
            self._go_on_without(failure, namespace)
            return guests
        seen: set[Ref] = set()
        for driver, item in stored:
            try:
                record = decode(driver, item)
                named = mentions(record) if namespace in (record.release.get("manifest") or "") else []
                for ref in {m.ref for m in named if m.role == "template" and m.ref.namespace == namespace} - seen:
                    seen.add(ref)
                    body = cluster.read(ref)
                    if body and dig(body, "metadata.namespace") and (owner := owner_of(body)):
                        guests.add(owner)
            except Failure as failure:
                self._go_on_without(failure, namespace)
        return guests

    def _go_on_without(self, failure: Failure, namespace: str) -> None:
        """Neither a narrow role nor a stranger's broken record may block this release for ever."""
        if failure.kind != "forbidden" and failure.code != "UnreadableRecord":
            raise failure
        self._cluster.context.report.warn(
            f"Other releases' objects in namespace {namespace} could not be ruled out. {failure.msg}"
        )
