"""Virtual machines."""

from __future__ import annotations

from ..messages import dig
from ..resource_type import ResourceType


def disks_of(machine):
    """The OS disk's entry, if it has one, then the data disks'."""
    storage = dig(machine, "properties.storageProfile") or {}
    return [entry for entry in (storage.get("osDisk"), *(storage.get("dataDisks") or ())) if entry]


def holders(cloud, disk_id):
    """The VMs that a disk is attached to. Only the VM records that, so the two cannot disagree."""
    return [
        machine
        for machine in cloud.of_type(Machine.name)
        if any(str(dig(entry, "managedDisk.id")).lower() == disk_id.lower() for entry in disks_of(machine))
    ]


def power_state(machine):
    """`running`, `stopped` or `deallocated`. It is kept beside the properties, and no read shows that key."""
    return machine.get("power", "running")


class Machine(ResourceType):
    name = "Microsoft.Compute/virtualMachines"
    api_versions = ("2023-03-01", "2023-09-01", "2024-03-01", "2024-07-01", "2024-11-01", "2026-04-01")
    retry_after = {"DELETE": (10, 30)}
    has_etag = True

    def render(self, cloud, request, resource):
        return {key: value for key, value in resource.items() if key != "power"}
