"""A small environment to tear down: a VM with its disk, NIC, address, security group and network."""

from __future__ import annotations

from .world import compute_id, group_id, network_id

NETWORK = network_id("virtualNetworks/net")
SUBNET = f"{NETWORK}/subnets/front"
SECURITY_GROUP = network_id("networkSecurityGroups/rules")
ADDRESS = network_id("publicIPAddresses/address")
NIC = network_id("networkInterfaces/nic")
DISK = compute_id("disks/os")
VM = compute_id("virtualMachines/vm")
ENVIRONMENT = [NETWORK, SUBNET, SECURITY_GROUP, ADDRESS, NIC, DISK, VM]


def any_id(path, group="rg"):
    """Such as `any_id("Microsoft.Sql/servers/main")`."""
    return f"{group_id(group)}/providers/{path}"


def seed_network(world, tags=None, delete_option="Detach"):
    """All but the VM and its disk."""
    tagged = {"tags": tags} if tags else {}
    for resource in (NETWORK, SECURITY_GROUP, ADDRESS):
        world.seed(resource, **tagged)
    world.seed(SUBNET, properties={"networkSecurityGroup": {"id": SECURITY_GROUP}})
    address = {"id": ADDRESS, "properties": {"deleteOption": delete_option}}
    links = {"subnet": {"id": SUBNET}, "publicIPAddress": address}
    configuration = {"id": f"{NIC}/ipConfigurations/main", "name": "main", "properties": links}
    world.seed(NIC, properties={"ipConfigurations": [configuration]}, **tagged)


def seed_environment(world, tags=None, delete_option="Detach"):
    tagged = {"tags": tags} if tags else {}
    seed_network(world, tags, delete_option)
    world.seed(DISK, properties={"diskSizeGB": 30}, **tagged)
    disk = {"name": "os", "osType": "Linux", "managedDisk": {"id": DISK}, "deleteOption": delete_option}
    properties = {
        "vmId": "11111111-2222-3333-4444-555555555555",
        "hardwareProfile": {"vmSize": "Standard_B2s"},
        "storageProfile": {"osDisk": disk, "dataDisks": []},
        "networkProfile": {"networkInterfaces": [{"id": NIC, "properties": {"deleteOption": delete_option}}]},
    }
    world.seed(VM, properties=properties, **tagged)
