from __future__ import annotations

import pytest
from ansible_collections.verified.azure.tests.support.world import compute_id

GALLERY = compute_id("galleries/main")
VERSION = f"{GALLERY}/images/web/versions/1.0.0"
WHERE = {"resource_group": "rg", "gallery_name": "main", "gallery_image_name": "web"}


@pytest.fixture
def task(world):
    world.seed(f"{GALLERY}/images/web")
    world.seed(compute_id("images/build"))
    return lambda **options: world.run("galleryimageversion", **{**WHERE, "name": "1.0.0", **options})


def test_a_version_is_published_updated_and_deleted_and_each_second_run_is_ok(world, task):
    source = {"storage_profile": {"source_image": {"name": "build"}}}
    regions = {"publishing_profile": {"target_regions": [{"name": "westeurope"}, {"name": "East US"}]}}
    for options in (source, {**source, **regions, "tags": {"n": 1}}, {"state": "absent"}):
        first, second = task(**options), task(**options)
        assert (first.failed, first["changed"], first["id"]) == (False, True, VERSION), first
        assert (second.failed, second["changed"]) == (False, False), second
    assert world.get(VERSION) is None
