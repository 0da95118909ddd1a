"""Members of scale sets and whole sets, in both modes. The second member is the bystander, or a lone VM is."""

from __future__ import annotations

from functools import partial

from ...simulator.messages import dig
from ...support.machines import marked
from ...support.scale_sets import MODES, Fleet, part_ids, set_id
from ...support.world import World, compute_id
from ..scenario import Scenario


def _build(mode, world):
    world.seed(compute_id("virtualMachines/lone"))
    return Fleet(world, mode)


def _bystander_stays(member_id, world, result):
    assert world.get(member_id), "a member that the task did not name is gone"
    assert world.get(set_id())["sku"]["capacity"] >= 1, "the capacity dropped twice for one member"


def _admitted(parts_by_member, world, results):
    """The parts that a run could not mark or search for and said so, and those of members that another deleted.

    Also those on which the last run fails by name: the modules wait for a part, but never delete it themselves.
    """
    warnings = " ".join(warning for result in results for warning in result["warnings"])
    if "could not be listed" in warnings:
        return [part for parts in parts_by_member.values() for part in parts]
    sent = [name for entry in world.requests("POST") if entry.accepted for name in entry.request.body["instanceIds"]]
    unmarked = [
        part
        for member, parts in parts_by_member.items()
        for part in parts
        if (member.rpartition("/")[2] not in sent and not world.get(member))
        or (part not in marked(world) and part.rpartition("/")[2] in warnings)
    ]
    named = [item["id"] for item in results[-1]["deletions"] if dig(item, "error.kind") == "still_present"]
    return [*unmarked, *marked(world).intersection(named)]


def _scenarios(mode):
    build = partial(_build, mode)
    fleet = build(World())  # Names and IDs are the same in every new world.
    ids = [member["id"] for member in fleet.members]
    parts = [part_ids(member) if fleet.flexible else [] for member in fleet.members]
    where = {"resource_group": "rg", "state": "absent"}
    admitted = partial(_admitted, dict(zip(ids, parts, strict=True)))
    yield Scenario(
        "vmssinstance",
        mode.lower(),
        build,
        {**where, "vmss_name": "web", "instance_ids": fleet.names[::2]},
        gone=[*ids[::2], *parts[0], *parts[2]],
        may_change=[set_id()],
        contested=ids[::2],
        check=partial(_bystander_stays, ids[1]),
        excused=admitted,
    )
    yield Scenario(
        "vmss",
        mode.lower(),
        build,
        {**where, "name": "web", "delete_instances": True},
        gone=[set_id(), *ids, *(part for own in parts for part in own)],
        contested=[set_id(), *ids],
        excused=admitted,
    )


SCENARIOS = [scenario for mode in MODES for scenario in _scenarios(mode)]
