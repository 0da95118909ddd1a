"""Resource lists, the tags API and network references, by plain requests."""

from __future__ import annotations

import pytest
from ansible_collections.verified.azure.tests.simulator.messages import Request
from ansible_collections.verified.azure.tests.support.networks import (
    ADDRESS,
    NETWORK,
    NIC,
    SECURITY_GROUP,
    SUBNET,
    VM,
    seed_environment,
)
from ansible_collections.verified.azure.tests.support.world import group_id

TAGS = f"{NIC}/providers/Microsoft.Resources/tags/default"


@pytest.fixture
def send(world):
    seed_environment(world, {"stage": "test"})

    def send(method, path, body=None, query="", version="2024-05-01"):
        headers = {"Authorization": f"Bearer {world.cloud.issue_token()}"}
        return world.handle(world.cloud, Request(method, f"{path}?api-version={version}&{query}", headers, body))

    return send


def names(reply):
    return [item["name"] for item in reply.body["value"]]


def test_a_groups_list_lags_omits_subnets_and_is_filtered_by_rights(world, send):
    world.settings.list_lag = 60
    world.cloud.remove(VM)
    world.forbid("Microsoft.Compute/disks/read")
    assert names(send("GET", f"{group_id()}/resources")) == ["vm", "nic", "rules", "address", "net"]
    world.wait(60)
    assert "vm" not in names(send("GET", f"{group_id()}/resources"))


def test_a_filter_by_tag_hides_the_tags(world, send):
    world.get(NIC)["tags"] = {"Stage": "live"}
    reply = send("GET", f"{group_id()}/resources", query="$filter=tagName eq 'stage' and tagValue eq 'live'")
    assert (names(reply), "tags" in reply.body["value"][0]) == (["nic"], False)
    assert send("GET", f"{group_id()}/resources", query="$filter=tagName eq 'a' and name eq 'b'").status == 400


@pytest.mark.parametrize(
    ("operation", "given", "left"),
    [
        ("Merge", {"a": "1"}, {"stage": "test", "a": "1"}),
        ("Replace", {"a": "1"}, {"a": "1"}),
        ("Delete", {"STAGE": "test"}, {}),
        ("Delete", {"stage": "live"}, {"stage": "test"}),
    ],
)
def test_the_tags_api(world, send, operation, given, left):
    reply = send("PATCH", TAGS, {"operation": operation, "properties": {"tags": given}})
    assert (reply.body["properties"]["tags"], world.get(NIC)["tags"]) == (left, left)


def test_a_read_shows_who_uses_a_resource_for_as_long_as_it_does(world, send):
    configuration = {"id": f"{NIC}/ipConfigurations/main"}
    assert send("GET", NIC).body["properties"]["virtualMachine"] == {"id": VM}
    assert send("GET", SECURITY_GROUP).body["properties"]["subnets"] == [{"id": SUBNET}]
    assert send("GET", NETWORK).body["properties"]["subnets"][0]["properties"]["ipConfigurations"] == [configuration]
    assert send("GET", ADDRESS).body["properties"]["ipConfiguration"] == configuration
    world.cloud.remove(NIC)
    assert "ipConfiguration" not in send("GET", ADDRESS).body["properties"]


@pytest.mark.parametrize(
    ("links", "code"),
    [
        ({"subnet": {"id": f"{SUBNET}x"}}, "InvalidResourceReference"),
        ({"subnet": {"id": SUBNET}, "publicIPAddress": {"id": ADDRESS}}, "PublicIPAddressInUse"),
    ],
)
def test_a_nic_needs_what_it_refers_to(send, links, code):
    body = {"location": "eastus", "properties": {"ipConfigurations": [{"name": "main", "properties": links}]}}
    assert send("PUT", f"{NIC}2", body).body["error"]["code"] == code


def test_a_network_written_without_subnets_drops_them_only_on_old_api_versions(world, send):
    assert (send("PUT", NETWORK, {"location": "eastus"}).status, bool(world.get(SUBNET))) == (200, True)
    refused = send("PUT", NETWORK, {"location": "eastus"}, version="2020-11-01")
    assert refused.body["error"]["code"] == "InUseSubnetCannotBeDeleted"
