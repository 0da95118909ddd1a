---
# Each playbook sets `sandbox` to the name and the namespace of one object.
# A namespace has no dot in its name, so no two objects share a group.
sandbox_group: sandbox-{{ sandbox.namespace }}.{{ sandbox.name }}
sandbox_group_id: /subscriptions/{{ lookup('ansible.builtin.env', 'AZURE_SUBSCRIPTION_ID') }}/resourceGroups/{{ sandbox_group }}
