---
# Once the operator has dropped its own finalizer, it never looks at the object again.
# Run this from a CronJob, with the operator's image and service account.
- name: Finish the Sandboxes that only our finalizer still holds
  hosts: localhost
  gather_facts: false
  vars_files: [vars.yml]
  vars:
    sandbox_sweeping: true
    api_server: https://kubernetes.default.svc
    service_account: /var/run/secrets/kubernetes.io/serviceaccount
  tasks:
    - name: List the Sandboxes
      ansible.builtin.uri:
        url: "{{ api_server }}/apis/example.com/v1/sandboxes"
        ca_path: "{{ service_account }}/ca.crt"
        headers:
          Authorization: Bearer {{ lookup('ansible.builtin.file', service_account ~ '/token') }}
      register: sandboxes
      check_mode: false
      no_log: true

    - name: Delete and verify
      ansible.builtin.include_tasks: cleanup.yml
      loop: >-
        {{ sandboxes.json['items'] | map(attribute='metadata') | selectattr('deletionTimestamp', 'defined')
           | selectattr('finalizers', 'eq', ['verified.azure/cleanup']) | list }}
      loop_control:
        loop_var: sandbox
        label: "{{ sandbox.namespace }}/{{ sandbox.name }}"

    - name: Fail if any is still held
      ansible.builtin.fail:
        msg: "{{ sandbox_held | join(' ') }}"
      when: sandbox_held is defined
