---
- name: Give a Sandbox its resource group
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  vars:
    sandbox: "{{ ansible_operator_meta }}"
  tasks:
    # This comes first, so that nothing is ever created without a record. It fails if the object is being deleted.
    - name: Add the finalizer and record the group
      verified.azure.k8s_finalizer:
        api_version: example.com/v1
        kind: Sandbox
        name: "{{ sandbox.name }}"
        namespace: "{{ sandbox.namespace }}"
        azure_resource_ids: ["{{ sandbox_group_id }}"]

    - name: Create the group
      verified.azure.resourcegroup:
        name: "{{ sandbox_group }}"
        location: "{{ location | default('eastus') }}"
