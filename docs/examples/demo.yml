---
# `make demo` runs this against the simulator. The `uri` tasks set the stage there; real Azure has no such address.
- name: A delete that can be trusted
  hosts: localhost
  gather_facts: false
  vars:
    simulator: "{{ lookup('ansible.builtin.env', 'AZURE_CLOUD_ENVIRONMENT') }}/_simulator"
    subscription: "{{ lookup('ansible.builtin.env', 'AZURE_SUBSCRIPTION_ID') }}"
    compute: /subscriptions/{{ subscription }}/resourceGroups/images/providers/Microsoft.Compute
    delete_action: Microsoft.Compute/galleries/images/versions/delete
  module_defaults:
    verified.azure.galleryimageversion: &definition
      resource_group: images
      gallery_name: main
      gallery_image_name: web
    verified.azure.galleryimageversion_info: *definition
    ansible.builtin.uri:
      url: "{{ simulator }}"
      method: POST
      body_format: json
      ca_path: "{{ lookup('ansible.builtin.env', 'REQUESTS_CA_BUNDLE') }}"
  tasks:
    - name: Simulator | A gallery, a built image, and a role that may not delete versions
      ansible.builtin.uri:
        body:
          seed:
            - id: "{{ compute }}/galleries/main/images/web"
            - id: "{{ compute }}/images/web-build"
          roles:
            - actions: ["*"]
              not_actions: ["{{ delete_action }}"]

    - name: Publish two versions
      verified.azure.galleryimageversion:
        name: "{{ item }}"
        storage_profile:
          source_image:
            name: web-build
      loop: ["21.02.17", "21.03.01"]

    - name: Delete without the right to (fails)
      verified.azure.galleryimageversion:
        name: "21.02.17"
        state: absent
      register: forbidden
      ignore_errors: true

    - name: Simulator | Grant the right, and have the next delete say Succeeded but do nothing
      ansible.builtin.uri:
        body:
          roles:
            - actions: ["*"]
          faults:
            - method: DELETE
              operation: lie

    - name: Delete with a wildcard (fails)
      verified.azure.galleryimageversion:
        name: "21.02.17*"
        state: absent
      register: wildcard
      ignore_errors: true

    - name: Delete while Azure only says that it did (fails)
      verified.azure.galleryimageversion:
        name: "21.02.17"
        state: absent
        wait_timeout: 8
      register: untrue
      ignore_errors: true

    - name: Delete
      verified.azure.galleryimageversion:
        name: "21.02.17"
        state: absent
      register: deleted

    - name: Show the receipt
      ansible.builtin.debug:
        var: deleted.deletions

    - name: List what is left
      verified.azure.galleryimageversion_info:
      register: left

    - name: Every result was true
      ansible.builtin.assert:
        that:
          - forbidden.error.kind == 'forbidden' and forbidden.error.action == delete_action
          - wildcard.error.kind == 'invalid_input' and "'21.02.17'" in wildcard.msg
          - untrue.error.kind == 'still_present' and untrue.deletions[0].operation_status == 'Succeeded'
          - deleted.deletions[0].outcome == 'deleted'
          - left.versions | map(attribute='name') | list == ['21.03.01']
