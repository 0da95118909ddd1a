---
# ansible-playbook teardown.yml -e "public_key='$(cat ~/.ssh/id_rsa.pub)'"   builds an environment and tears it down
# ansible-playbook teardown.yml --tags teardown                             finds it gone, and is ok
- name: A review environment, from nothing to nothing
  hosts: localhost
  gather_facts: false
  vars:
    group: reviews
    region: eastus
    review: "1234"
    prefix: review-{{ review }}
    review_tags:
      review: "{{ review }}"
  module_defaults:
    verified.azure.resource:
      resource_group: "{{ group }}"
      provider: Microsoft.Network
      resource_name: "{{ prefix }}"
      idempotency: true
  tasks:
    - name: Create the group that all reviews share
      verified.azure.resourcegroup:
        name: "{{ group }}"
        location: "{{ region }}"

    - name: Create a security group
      verified.azure.resource:
        resource_type: networkSecurityGroups
        body:
          location: "{{ region }}"
          tags: "{{ review_tags }}"
      register: rules

    - name: Create a network
      verified.azure.resource:
        resource_type: virtualNetworks
        body:
          location: "{{ region }}"
          tags: "{{ review_tags }}"
          properties:
            addressSpace:
              addressPrefixes: [10.0.0.0/16]
            subnets:
              - name: front
                properties:
                  addressPrefix: 10.0.1.0/24
                  networkSecurityGroup:
                    id: "{{ rules.response.id }}"
      register: network

    - name: Create a public address
      verified.azure.resource:
        resource_type: publicIPAddresses
        body:
          location: "{{ region }}"
          tags: "{{ review_tags }}"
          sku:
            name: Standard
          properties:
            publicIPAllocationMethod: Static
      register: address

    - name: Create a network interface
      verified.azure.resource:
        resource_type: networkInterfaces
        body:
          location: "{{ region }}"
          tags: "{{ review_tags }}"
          properties:
            ipConfigurations:
              - name: main
                properties:
                  subnet:
                    id: "{{ network.response.id }}/subnets/front"
                  publicIPAddress:
                    id: "{{ address.response.id }}"

    - name: Create a VM whose disk goes with it
      verified.azure.virtualmachine:
        resource_group: "{{ group }}"
        name: "{{ prefix }}"
        tags: "{{ review_tags }}"
        vm_size: Standard_D2s_v5
        network_interface_names: ["{{ prefix }}"]
        managed_disk_type: Premium_LRS
        os_disk_delete_option: Delete
        image:
          publisher: Canonical
          offer: ubuntu-24_04-lts
          sku: server
          version: latest
        admin_username: azureuser
        ssh_password_enabled: false
        ssh_public_keys:
          - path: /home/azureuser/.ssh/authorized_keys
            key_data: "{{ public_key }}"

    - name: Tear it all down
      verified.azure.teardown:
        resource_group: "{{ group }}"
        tags: "{{ review_tags }}"
        cascade: true  # The VM's disk goes too, with or without the tag.
        max_deletions: 10
      register: torn_down
      tags: teardown

    - name: Show what went, stage by stage
      ansible.builtin.debug:
        var: torn_down.plan
      tags: teardown
