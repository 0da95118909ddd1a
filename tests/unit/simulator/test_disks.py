"""The simulator's own refusals, which the disk modules foresee and so seldom meet."""

from __future__ import annotations

import pytest
from ansible_collections.verified.azure.tests.simulator.messages import Request
from ansible_collections.verified.azure.tests.support.disks import disk_id, layout, seed_disk, seed_vm, vm_id


def send(world, method, path, body=None):
    version = "2024-03-02" if "/disks/" in path else "2024-07-01"
    headers = {"Authorization": f"Bearer {world.cloud.issue_token()}"}
    return world.handle(world.cloud, Request(method, f"{path}?api-version={version}", headers, body))


def act(world, attach=(), detach=()):
    lists = {"dataDisksToAttach": attach, "dataDisksToDetach": detach}
    body = {
        key: [{**entry, "diskId": disk_id(entry["diskId"])} for entry in items] for key, items in lists.items() if items
    }
    return send(world, "POST", f"{vm_id()}/attachDetachDataDisks", body)


@pytest.fixture(autouse=True)
def _stage(world):
    seed_vm(world, size="Standard_B1s", disks=[seed_disk(world, "held")])
    seed_vm(world, "other", disks=[seed_disk(world, "theirs")])
    seed_disk(world, "free"), seed_disk(world, "large", size=4096)
    seed_disk(world, "zonal", zones=["1"]), seed_disk(world, "far", location="westus")


@pytest.mark.parametrize(
    ("attach", "status", "code"),
    [
        ([{"diskId": "free"}, {"diskId": "large"}], 409, "OperationNotAllowed"),
        ([{"diskId": "free", "lun": 0}], 400, "InvalidParameter"),
        ([{"diskId": "large", "caching": "ReadOnly"}], 400, "InvalidParameter"),
        ([{"diskId": "zonal"}], 400, "BadRequest"),
        ([{"diskId": "far"}], 404, "NotFound"),
        ([{"diskId": "theirs"}], 409, "ConflictingUserInput"),
        ([], 400, "InvalidParameter"),
    ],
)
def test_a_refused_attach_changes_nothing(world, attach, status, code):
    response = act(world, attach)
    assert (response.status, response.body["error"]["code"], layout(world)) == (status, code, {0: "held"})


def test_a_disk_stays_attached_until_its_detach_has_ended(world):
    response = act(world, detach=[{"diskId": "held"}])
    assert (response.status, response.body["dataDisks"], "Location" in response.headers) == (200, [], False)
    assert send(world, "GET", disk_id("held")).body["managedBy"] == vm_id()
    assert send(world, "DELETE", disk_id("held")).body["error"]["code"] == "OperationNotAllowed"
    assert act(world, [{"diskId": "held"}]).body["error"]["code"] == "AttachDiskWhileBeingDetached"
    world.wait(1)
    assert send(world, "DELETE", disk_id("held")).status == 202


def test_a_write_replaces_the_whole_list_but_cannot_swap_the_disk_on_a_lun(world):
    def write(lun):
        entry = {"lun": lun, "createOption": "Attach", "managedDisk": {"id": disk_id("free")}}
        return send(world, "PATCH", vm_id(), {"properties": {"storageProfile": {"dataDisks": [entry]}}})

    assert write(0).body["error"]["code"] == "PropertyChangeNotAllowed"
    assert (write(1).status, layout(world)) == (200, {1: "free"})


def test_a_shrink_is_accepted_and_its_operation_fails(world):
    assert send(world, "PATCH", disk_id("large"), {"properties": {"diskSizeGB": 8}}).status == 202
    world.wait(1)
    assert [operation.error["code"] for operation in world.cloud.operations.values()] == ["InvalidParameter"]
    assert world.get(disk_id("large"))["properties"]["diskSizeGB"] == 4096
