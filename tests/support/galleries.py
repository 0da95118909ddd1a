"""Seeding for the tests of galleries, definitions and versions."""

from __future__ import annotations

from ..simulator.providers.galleries import bin_id, soft_delete
from .world import compute_id

GALLERY = compute_id("galleries/main")
WEB = f"{GALLERY}/images/web"
#: The options that name `WEB` in a version's task.
IN_WEB = {"resource_group": "rg", "gallery_name": "main", "gallery_image_name": "web"}
DAY = 86400


def version_id(name, definition="web"):
    return f"{GALLERY}/images/{definition}/versions/{name}"


def seed_version(
    world, name, days_old=1, state="Succeeded", definition="web", protected=False, tags=None, **publishing
):
    """`days_old=None` leaves it without a date. `publishing` is wire JSON."""
    if days_old is not None:
        publishing["publishedDate"] = world.cloud.timestamp(-days_old * DAY)
    if protected:
        publishing.setdefault("endOfLifeDate", world.cloud.timestamp(30 * DAY))
    properties = {
        "provisioningState": state,
        "publishingProfile": {"targetRegions": [{"name": "East US"}], **publishing},
        "safetyProfile": {"blockDeletionBeforeEndOfLife": protected},
        "storageProfile": {"source": {"id": compute_id("images/build")}},
    }
    return world.seed(version_id(name, definition), properties=properties, **({"tags": tags} if tags else {}))


def set_soft_delete(world, enabled=True):
    gallery = world.get(GALLERY) or world.seed(GALLERY)
    gallery["properties"]["softDeletePolicy"] = {"isSoftDeleteEnabled": enabled}


def seed_binned(world, name, definition="web"):
    soft_delete(world.cloud, seed_version(world, name, definition=definition))


def is_binned(world, name, definition="web"):
    return world.get(bin_id(version_id(name, definition))) is not None


def versions_left(world, definition="web"):
    world.cloud.catch_up()
    return {body["name"] for body in world.cloud.children(f"{GALLERY}/images/{definition}")}
