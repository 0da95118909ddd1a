"""A VM whose parts lie in three groups: deleted one by one, by their delete options, or as created on the side."""

from __future__ import annotations

from ...support.machines import (
    ACCOUNT,
    ADDRESS,
    DATA_DISK,
    NIC,
    OS_DISK,
    PARTS,
    VM,
    WHERE,
    marked,
    seed_autocreated,
    seed_web,
)
from ...support.world import compute_id, network_id
from ..scenario import Scenario

OWN = [network_id(f"{kind}/web01") for kind in ("networkInterfaces", "publicIPAddresses", "networkSecurityGroups")]
#: What stays in use, and so is kept, for as long as each NIC does.
HELD = {NIC: [ADDRESS], OWN[0]: OWN[1:]}


def _web(*delete_option):
    def build(world):
        seed_web(world, delete_option)
        world.seed(compute_id("disks/data"))

    return build


def _admitted(world, results):
    """What an earlier run said that it could not mark, or could not search for."""
    warnings = " ".join(warning for result in results for warning in result["warnings"])
    unmarked = [part for part in (*PARTS, *OWN, ACCOUNT) if part not in marked(world)]
    blind = any("could not be listed" in warning for warning in results[-1]["warnings"])
    if blind and results[-1].outcomes["web"] == "already_absent":
        return [*PARTS, *OWN, ACCOUNT]
    admitted = [part for part in unmarked if f"{'/'.join(part.split('/')[-2:])} in " in warnings]
    return [*admitted, *(held for nic in admitted if world.get(nic) for held in HELD.get(nic, ()))]


def _scenario(variant, build, parts, **options):
    """Nobody else deletes the VM: what another tool's delete leaves behind has no marker."""
    options = {**WHERE, "state": "absent", **options}
    return Scenario("virtualmachine", variant, build, options, [VM, *parts], contested=parts, excused=_admitted)


SCENARIOS = [
    _scenario("all", _web(), PARTS),
    _scenario("delete-options", _web(OS_DISK, NIC, ADDRESS), [OS_DISK, NIC, ADDRESS], remove_on_absent=[]),
    _scenario("storage", _web(DATA_DISK), [OS_DISK, DATA_DISK], remove_on_absent=["virtual_storage"]),
    _scenario("autocreated", seed_autocreated, [*OWN, ACCOUNT], remove_on_absent=["all_autocreated"]),
]
