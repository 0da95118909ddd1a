---
ancestor: null
releases:
  1.0.0:
    changes:
      release_summary: 'The first release: Azure and Kubernetes modules that confirm
        every delete and return a receipt for it. The Azure modules are tested against
        a Resource Manager simulator, and have not yet been run against real Azure.'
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
      - description: Delete old gallery image versions by retention rules
        name: galleryimageversion_prune
        namespace: ''
      - description: List Helm releases in every status
        name: helm_release_info
        namespace: ''
      - description: Uninstall a Helm release and prove that its objects are gone
        name: helm_uninstall
        namespace: ''
      - description: Create, tag and delete a managed image
        name: image
        namespace: ''
      - description: Read managed images
        name: image_info
        namespace: ''
      - description: Hold a Kubernetes object until its Azure resources are proven
          gone
        name: k8s_finalizer
        namespace: ''
      - description: Lock and unlock a subscription, a group or a resource
        name: lock
        namespace: ''
      - description: Read the locks of a subscription, a group or a resource
        name: lock_info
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
      - description: Write or delete an Azure resource of any type
        name: resource
        namespace: ''
      - description: Read Azure resources of any type
        name: resource_info
        namespace: ''
      - description: Create, tag and delete a resource group
        name: resourcegroup
        namespace: ''
      - description: Read resource groups and what they hold
        name: resourcegroup_info
        namespace: ''
      - description: Take, update and delete a disk snapshot
        name: snapshot
        namespace: ''
      - description: Read disk snapshots
        name: snapshot_info
        namespace: ''
      - description: Delete a set of Azure resources of any types, in the right order
        name: teardown
        namespace: ''
      - description: Wait until Azure resources are proven gone
        name: verify_absent
        namespace: ''
      - description: Create, update, start, stop and delete a virtual machine
        name: virtualmachine
        namespace: ''
      - description: Read virtual machines, with their power state
        name: virtualmachine_info
        namespace: ''
      - description: Create, update, scale and delete a scale set
        name: vmss
        namespace: ''
      - description: Read scale sets
        name: vmss_info
        namespace: ''
      - description: Delete, start, stop, upgrade and protect members of a scale set
        name: vmssinstance
        namespace: ''
      - description: Read the members of a scale set
        name: vmssinstance_info
        namespace: ''
    release_date: '2026-12-25'
