---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: 'The first release: Azure and Kubernetes modules that confirm
        every delete and return a receipt for it. They are tested against a Resource
        Manager simulator, and have not yet been run against real Azure.'
    fragments:
      - 1.0.0.yml
    modules:
      - description: Create, update and delete an Azure Compute Gallery
        name: gallery
        namespace: ''
      - description: Read Azure Compute Galleries
        name: gallery_info
        namespace: ''
      - description: Create, update and delete a gallery image definition
        name: galleryimage
        namespace: ''
      - description: Read the image definitions of a gallery
        name: galleryimage_info
        namespace: ''
      - description: Publish, update and delete a gallery image version
        name: galleryimageversion
        namespace: ''
      - description: Read the versions of a gallery image definition
        name: galleryimageversion_info
        namespace: ''
      - description: Create, tag and delete a managed image
        name: image
        namespace: ''
      - description: Read managed images
        name: image_info
        namespace: ''
      - description: Create, attach, detach and delete a managed disk
        name: manageddisk
        namespace: ''
      - description: Read managed disks
        name: manageddisk_info
        namespace: ''
      - description: Create, attach, detach and delete many managed disks at once
        name: multiplemanageddisks
        namespace: ''
      - description: Take, update and delete a disk snapshot
        name: snapshot
        namespace: ''
      - description: Read disk snapshots
        name: snapshot_info
        namespace: ''
    release_date: '2026-12-25'
