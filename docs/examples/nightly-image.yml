---
# Publish tonight's build and retire old ones:
#   ansible-playbook nightly-image.yml -e source=builder
# Remove the gallery with all that it holds:
#   ansible-playbook nightly-image.yml --tags teardown
- name: The nightly image
  hosts: localhost
  gather_facts: false
  vars:
    resource_group: images
    gallery: main
    definition: web
    # `source` is the build's generalized VM, or the snapshot or disk that it left.
  module_defaults:
    verified.azure.gallery:
      resource_group: "{{ resource_group }}"
      name: "{{ gallery }}"
    verified.azure.image:
      resource_group: "{{ resource_group }}"
    verified.azure.galleryimageversion: &definition
      resource_group: "{{ resource_group }}"
      gallery_name: "{{ gallery }}"
      gallery_image_name: "{{ definition }}"
    verified.azure.galleryimageversion_prune: *definition
  tasks:
    - name: Name the version after today
      ansible.builtin.set_fact:
        version: "{{ now(utc=true, fmt='%Y.%-m.%-d') }}"

    - name: The gallery
      verified.azure.gallery:
        description: Nightly builds

    - name: The image definition
      verified.azure.galleryimage:
        resource_group: "{{ resource_group }}"
        gallery_name: "{{ gallery }}"
        name: "{{ definition }}"
        os_type: linux
        os_state: generalized
        hypervgeneration: V2
        identifier:
          publisher: example
          offer: "{{ definition }}"
          sku: nightly

    - name: Publish by way of a managed image
      block:
        - name: Capture the build
          verified.azure.image:
            name: "{{ definition }}-{{ version }}"
            source: "{{ source }}"
            os_type: linux
            hyper_v_generation: V2
          register: captured

        - name: Publish it
          verified.azure.galleryimageversion:
            name: "{{ version }}"
            storage_profile:
              source_image: "{{ captured.id }}"
      always:
        - name: Delete the managed image, which the version no longer needs
          verified.azure.image:
            name: "{{ definition }}-{{ version }}"
            state: absent

    - name: Keep the newest 3, the last two weeks, releases and what is in use
      verified.azure.galleryimageversion_prune:
        keep: 3
        older_than: 14d
        keep_tags: [release]
        max_deletions: 10

    - name: Remove the gallery with all that it holds
      verified.azure.gallery:
        state: absent
        recursive: true
        purge: true
        allow_missing: parent
      tags: [never, teardown]
