---
- name: Simulator | A gallery, a definition and a built image
  ansible.builtin.uri:
    body:
      seed:
        - id: "{{ compute_id }}/galleries/main/images/web"
        - id: "{{ compute_id }}/images/web-build"
  when: simulated

- name: A version's life
  module_defaults:
    verified.azure.galleryimageversion: &definition
      resource_group: "{{ resource_group }}"
      gallery_name: main
      gallery_image_name: web
    verified.azure.galleryimageversion_info: *definition
  block:
    - name: Publish it, twice
      verified.azure.galleryimageversion:
        name: 1.0.0
        storage_profile:
          source_image:
            name: web-build
      loop: [first, again]
      register: published

    - name: Delete it in check mode
      verified.azure.galleryimageversion:
        name: 1.0.0
        state: absent
      check_mode: true
      register: rehearsed

    - name: Delete it, twice
      verified.azure.galleryimageversion:
        name: 1.0.0
        state: absent
      loop: [first, again]
      register: deleted

    - name: List what is left
      verified.azure.galleryimageversion_info:
      register: left

    - name: Each result was true
      ansible.builtin.assert:
        that:
          - published.results | map(attribute='changed') | list == [true, false]
          - rehearsed.deletions[0].outcome == 'would_delete'
          - deleted.results | map(attribute='deletions.0.outcome') | list == ['deleted', 'already_absent']
          - left.versions == []
