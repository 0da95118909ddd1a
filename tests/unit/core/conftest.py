from __future__ import annotations

import pytest


@pytest.fixture
def delete(world):
    """Deletes the given IDs; by default one image version, which this fixture puts there."""
    from ansible_collections.verified.azure.tests.support.probes import DELETE, VERSION

    world.seed(VERSION)
    return lambda *ids, **options: world.run(DELETE, ids=list(ids or [VERSION]), **options)
