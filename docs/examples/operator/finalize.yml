---
- name: Clean up after a Sandbox
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  vars:
    sandbox: "{{ ansible_operator_meta }}"
  tasks:
    - name: Delete and verify
      ansible.builtin.import_tasks: cleanup.yml
