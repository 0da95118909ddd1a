"""Which versions of a gallery the VMs and scale sets of the subscription refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from .._compare import Body, dig
from .._context import Context
from .._errors import Failure
from .._ids import ResourceId
from .._names import version_numbers
from .._preflight import is_permitted
from .._presence import list_of_type, list_under, locate_once
from .types import SCALE_SET, VM

#: A definition's name in lower case, and a version's numbers.
Key = tuple[str, tuple[int, ...]]

_REFERENCE = "storageProfile.imageReference"
_IMAGE = re.compile(r"(?P<gallery>.*galleries/[^/]+)/images/(?P<definition>[^/]+)(?:/versions/(?P<version>[^/]+))?/?")


def usage_key(version: ResourceId) -> Key:
    return version.pairs[-2][1].lower(), version_numbers(version.name) or ()


def versions_in_use(context: Context, gallery: ResourceId) -> dict[Key, list[str]]:
    """The IDs of the users of each version. Fails if they cannot be read."""
    found: dict[Key, list[str]] = {}
    try:
        users = _users(context)
        _check_sight(context, gallery, users)
        for user in chain.from_iterable(users.values()):
            for key in _references(context, gallery, user):
                found.setdefault(key, []).append(user["id"])
    except Failure as failure:
        raise failure.reworded(
            f"{failure.msg.rstrip('.')}, or set keep_in_use: false to prune without knowing which versions are in use."
        ) from failure
    return found


def _users(context: Context) -> dict[str, list[Body]]:
    """By type, each list that had to be read."""
    machines, sets = context.all(partial(list_of_type, context, None), (VM, SCALE_SET))
    users = {VM: machines, SCALE_SET: sets}
    # A Uniform instance may still run an older model than its set's. Flexible ones are ordinary VMs.
    if uniform := [item["id"] for item in sets if dig(item, "properties.orchestrationMode") != "Flexible"]:
        members = context.all(
            lambda holder: list_under(context, holder, "virtualMachines", allow_missing="parent"),
            map(ResourceId.from_azure, uniform),
        )
        users[f"{SCALE_SET}/virtualMachines"] = list(chain.from_iterable(members))
    return users


def _check_sight(context: Context, gallery: ResourceId, users: dict[str, list[Body]]) -> None:
    """Azure answers a caller without the right with an empty list, which must not pass for "nothing is in use"."""
    subscription = gallery.subscription
    for kind, listed in users.items():
        action = f"{kind}/read"
        everywhere = is_permitted(context, subscription, action)
        if everywhere:
            continue
        nearby = bool(listed) or is_permitted(context, gallery.group or subscription, action)
        if nearby is False:
            raise Failure(
                "forbidden",
                f"Could not list the {kind.rpartition('/')[2]} of {subscription.label}: the caller lacks {action} "
                "there (AuthorizationFailed); grant a role with that action.",
                code="AuthorizationFailed",
                action=action,
                scope=str(subscription),
            )
        if nearby is None and not any(users.values()):
            raise Failure(
                "forbidden",
                f"Could not tell whether {subscription.label} has no VMs or hides them: it lists none, and the "
                "caller's permissions could not be read; grant the Reader role there.",
                action=action,
                scope=str(subscription),
            )
        context.report.warn(
            f"The caller {'may lack' if everywhere is None else 'lacks'} {action} on part of {subscription.label}, "
            "so a version that is in use there may go."
        )


def _references(context: Context, gallery: ResourceId, user: Body) -> Iterator[Key]:
    properties = user.get("properties")
    reference = dig(properties, _REFERENCE) or dig(properties, f"virtualMachineProfile.{_REFERENCE}") or {}
    for field in ("id", "sharedGalleryImageId", "communityGalleryImageId"):
        match = _IMAGE.fullmatch(str(reference.get(field) or "").lower())
        # A reference to the definition, or to `latest`, says in `exactVersion` what that meant at the time.
        named = match and (
            version_numbers(match["version"] or "") or version_numbers(str(reference.get("exactVersion")))
        )
        if not match or not named:
            continue
        holder = match["gallery"]
        if holder == gallery.key or (field != "id" and holder.rpartition("/")[2] in _shared_names(context, gallery)):
            yield match["definition"], named


def _shared_names(context: Context, gallery: ResourceId) -> list[str]:
    """The names under which the gallery is offered to other subscriptions and to the public."""
    properties = dig(locate_once(context, gallery).body, "properties")
    public = dig(properties, "sharingProfile.communityGalleryInfo.publicNames") or ()
    return [name.lower() for name in (dig(properties, "identifier.uniqueName"), *public) if name]
