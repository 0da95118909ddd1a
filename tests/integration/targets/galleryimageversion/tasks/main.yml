---
- name: An image's life, from a disk to the gallery's removal
  module_defaults:
    verified.azure.manageddisk: &group
      resource_group: "{{ resource_group }}"
    verified.azure.snapshot: *group
    verified.azure.image: *group
    verified.azure.image_info: *group
    verified.azure.gallery: &gallery
      resource_group: "{{ resource_group }}"
      name: "{{ gallery }}"
    verified.azure.gallery_info: *gallery
    verified.azure.galleryimage: &definition
      resource_group: "{{ resource_group }}"
      gallery_name: "{{ gallery }}"
      name: web
    verified.azure.galleryimage_info: *definition
    verified.azure.galleryimageversion: &in_definition
      resource_group: "{{ resource_group }}"
      gallery_name: "{{ gallery }}"
      gallery_image_name: web
    verified.azure.galleryimageversion_info: *in_definition
    verified.azure.galleryimageversion_prune: *in_definition
  vars:
    # A gallery's name is unique in the subscription, and takes no hyphen.
    gallery: "{{ resource_group | replace('-', '_') }}"
  block:
    - name: A disk to make images from
      verified.azure.manageddisk:
        name: built
        disk_size_gb: 4
      register: disk

    - name: A snapshot of it
      verified.azure.snapshot:
        name: copy
        creation_data:
          create_option: Copy
          source_id: "{{ disk.state.id }}"

    - name: A managed image, twice
      verified.azure.image:
        name: build
        source: built
        data_disk_sources: [copy]
        os_type: linux
      loop: [first, again]
      register: captured

    - name: Read it
      verified.azure.image_info:
      register: images

    - name: A gallery
      verified.azure.gallery:
        description: For a test

    - name: Read it
      verified.azure.gallery_info:
      register: galleries

    - name: A definition, with a YAML date
      verified.azure.galleryimage:
        os_type: linux
        os_state: generalized
        end_of_life_date: 2099-12-31
        identifier:
          publisher: example
          offer: web
          sku: test

    - name: Read it
      verified.azure.galleryimage_info:
      register: definitions

    - name: Publish three versions, and the last one again
      verified.azure.galleryimageversion:
        name: "{{ item }}"
        storage_profile:
          source_image:
            name: build
        publishing_profile:
          end_of_life_date: 2099-12-31
      loop: [1.10.0, 1.9.0, 1.2.0, 1.2.0]
      register: published

    - name: List them
      verified.azure.galleryimageversion_info:
      register: listed

    - name: Plan to keep one
      verified.azure.galleryimageversion_prune:
        keep: 1
        order_by: version
      check_mode: true
      diff: true
      register: planned

    - name: Keep two
      verified.azure.galleryimageversion_prune:
        keep: 2
        order_by: version
      register: pruned

    - name: Delete one of them, twice
      verified.azure.galleryimageversion:
        name: 1.9.0
        state: absent
      loop: [first, again]
      register: deleted

    - name: Delete the definition while it holds the other (fails)
      verified.azure.galleryimage:
        state: absent
      register: refused
      ignore_errors: true

    - name: Simulator | Parents lag behind their children
      ansible.builtin.uri:
        body:
          settings:
            parent_lag: 2
      when: simulated

    - name: Delete the gallery with all that it holds
      verified.azure.gallery:
        state: absent
        recursive: true
      register: removed

    - name: Delete the managed image
      verified.azure.image:
        name: build
        state: absent
      register: discarded

    - name: Each result was true
      ansible.builtin.assert:
        that:
          - captured.results | map(attribute='changed') | list == [true, false]
          - images.images[0].os_disk | lower == disk.state.id | lower
          - images.images[0].data_disks | map(attribute='lun') | list == [0]
          - galleries.galleries.description == 'For a test'
          - definitions.images.end_of_life_date.startswith('2099-12-31')
          - published.results | map(attribute='changed') | list == [true, true, true, false]
          - >-
            listed.versions | sort(attribute='publishing_profile.publishedDate') | map(attribute='name') | list
            == ['1.10.0', '1.9.0', '1.2.0']
          - planned.deletions | map(attribute='outcome') | list == ['would_delete', 'would_delete', 'kept']
          - pruned.deletions | map(attribute='outcome') | list == ['deleted', 'kept', 'kept']
          - deleted.results | map(attribute='deletions.0.outcome') | list == ['deleted', 'already_absent']
          - refused.error.kind == 'conflict' and '1.10.0' in refused.msg
          - removed.deletions | selectattr('outcome', '==', 'deleted') | list | length == 3
          - discarded.deletions[0].outcome == 'deleted'
