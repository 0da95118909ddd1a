---
- name: Generic resources, a lock and a teardown
  vars:
    network: "{{ network_id }}/virtualNetworks/main"
    subnet: "{{ network }}/subnets/front"
    nic: "{{ network_id }}/networkInterfaces/web"
  module_defaults:
    verified.azure.resource:
      idempotency: true
    verified.azure.lock:
      name: hold
      managed_resource_id: "{{ nic }}"
  block:
    - name: Tag the group, twice
      verified.azure.azure_rm_resourcegroup:  # noqa: fqcn[canonical]
        name: "{{ resource_group }}"
        tags:
          run: 1
      loop: [first, again]
      register: tagged

    - name: Create a network by its parts, twice
      verified.azure.resource:
        resource_group: "{{ resource_group }}"
        provider: network
        resource_type: virtualNetworks
        resource_name: main
        body:
          location: "{{ location }}"
          properties:
            addressSpace:
              addressPrefixes: [10.0.0.0/16]
      loop: [first, again]
      register: created

    - name: Create a subnet by its ID
      verified.azure.resource:
        url: "{{ subnet }}"
        body: '{"properties": {"addressPrefix": "10.0.1.0/24"}}'

    - name: Create a NIC in it
      verified.azure.resource:
        url: "{{ nic }}"
        body:
          location: "{{ location }}"
          properties:
            ipConfigurations:
              - name: main
                properties:
                  subnet:
                    id: "{{ subnet }}"

    - name: Rehearse a write that holds a password
      verified.azure.resource:
        url: "{{ resource_group_id }}/providers/Microsoft.Sql/servers/main"
        body:
          location: "{{ location }}"
          properties:
            administratorLoginPassword: never-to-be-shown
      check_mode: true
      diff: true
      register: secretive

    - name: List the subnets
      verified.azure.resource_info:
        url: "{{ network }}/subnets"
      register: subnets

    - name: Delete with no resource_name
      verified.azure.resource:
        resource_group: "{{ resource_group }}"
        provider: network
        resource_type: virtualNetworks
        state: absent
      register: nameless
      ignore_errors: true

    - name: Rehearse a delete of the subnet while it is in use
      verified.azure.resource:
        url: "{{ subnet }}"
        method: DELETE
      check_mode: true
      register: in_use

    - name: Wait until the group's list shows the NIC
      verified.azure.resourcegroup_info:
        name: "{{ resource_group }}"
        list_resources: true
      register: listed
      until: "'web' in listed.resourcegroups[0].resources | map(attribute='name')"
      retries: 30
      delay: 10

    - name: Delete the group while it is not empty
      verified.azure.resourcegroup:
        name: "{{ resource_group }}"
        state: absent
      register: not_empty
      ignore_errors: true

    - name: Lock the NIC
      verified.azure.lock:
        level: can_not_delete
      register: lock

    - name: List the locks
      verified.azure.lock_info:
        resource_group: "{{ resource_group }}"
      register: locks

    - name: Plan the teardown
      verified.azure.teardown:
        ids: &everything ["{{ network }}", "{{ subnet }}", "{{ nic }}", "{{ lock.id }}"]
      check_mode: true
      register: planned

    - name: Claim that it is gone already
      verified.azure.verify_absent:
        ids: ["{{ nic }}"]
        wait_timeout: 6
      register: too_soon
      ignore_errors: true

    - name: Tear it down, twice
      verified.azure.teardown:
        ids: *everything
      loop: [first, again]
      register: torn_down

    - name: Prove that it is gone
      verified.azure.verify_absent:
        ids: *everything
      register: proven

    - name: Each result was true
      ansible.builtin.assert:
        that:
          - tagged.results | map(attribute='changed') | list == [true, false]
          - created.results | map(attribute='changed') | list == [true, false]
          - secretive is changed and 'never-to-be-shown' not in secretive | to_json
          - subnets.response | map(attribute='name') | list == ['front']
          - nameless.error.kind == 'invalid_input'
          - in_use is changed and '/web' in in_use.deletions[0].reason | lower
          - not_empty.error.kind == 'conflict' and nic | lower in not_empty.resources | map('lower')
          - "'hold' in locks.locks | map(attribute='name')"
          - planned.plan == [[lock.id], [nic], [subnet], [network]]
          - too_soon.error.kind == 'still_present'
          - torn_down.results[0].deletions | map(attribute='outcome') | unique | list == ['deleted']
          - torn_down.results[1] is not changed
          - proven is not changed and proven.deletions | length == 4
  always:
    - name: Unlock the NIC, so that the group can go
      verified.azure.lock:
        state: absent
        allow_missing: parent
