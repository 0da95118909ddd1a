---
# Each playbook sets `sandbox` to the name and the namespace of one object.
# A field of the object's spec would override these: the CRD's schema must let in only `location`.
# A namespace has no dot in its name, so no two objects share a group.
sandbox_group: sandbox-{{ sandbox.namespace }}.{{ sandbox.name }}
sandbox_group_id: /subscriptions/{{ lookup('ansible.builtin.env', 'AZURE_SUBSCRIPTION_ID') }}/resourceGroups/{{ sandbox_group }}
