---
# The group's name comes from the object's name, not from the recorded IDs: whoever may edit the object may edit those.
- name: Delete the group
  verified.azure.resourcegroup:
    name: "{{ sandbox_group }}"
    force_delete_nonempty: true
    state: absent
  # The next task has the verdict and puts it on the object. In a sweep, the other objects still get their turn.
  ignore_errors: true  # noqa: ignore-errors

- name: Remove the finalizer if Azure is clean
  verified.azure.k8s_finalizer:
    api_version: example.com/v1
    kind: Sandbox
    name: "{{ sandbox.name }}"
    namespace: "{{ sandbox.namespace }}"
    azure_resource_ids: ["{{ sandbox_group_id }}"]
    allow_missing: parent
    state: absent
  register: sandbox_release
  ignore_errors: "{{ sandbox_sweeping | default(false) }}"

- name: Note an object that is still held
  ansible.builtin.set_fact:
    sandbox_held: "{{ sandbox_held | default([]) + [sandbox_release.msg] }}"
  when: sandbox_release is failed
