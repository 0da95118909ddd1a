---
requires_ansible: ">=2.16.0"
action_groups:
  all:
    - gallery
    - gallery_info
    - galleryimage
    - galleryimage_info
    - galleryimageversion
    - galleryimageversion_info
    - galleryimageversion_prune
    - helm_release_info
    - helm_uninstall
    - image
    - image_info
    - k8s_finalizer
    - lock
    - lock_info
    - manageddisk
    - manageddisk_info
    - multiplemanageddisks
    - resource
    - resource_info
    - resourcegroup
    - resourcegroup_info
    - snapshot
    - snapshot_info
    - teardown
    - verify_absent
    - virtualmachine
    - virtualmachine_info
    - vmss
    - vmss_info
    - vmssinstance
    - vmssinstance_info
plugin_routing:
  modules:
    azure_rm_gallery:
      redirect: verified.azure.gallery
    azure_rm_gallery_info:
      redirect: verified.azure.gallery_info
    azure_rm_galleryimage:
      redirect: verified.azure.galleryimage
    azure_rm_galleryimage_info:
      redirect: verified.azure.galleryimage_info
    azure_rm_galleryimageversion:
      redirect: verified.azure.galleryimageversion
    azure_rm_galleryimageversion_info:
      redirect: verified.azure.galleryimageversion_info
    azure_rm_image:
      redirect: verified.azure.image
    azure_rm_image_info:
      redirect: verified.azure.image_info
    azure_rm_lock:
      redirect: verified.azure.lock
    azure_rm_lock_info:
      redirect: verified.azure.lock_info
    azure_rm_manageddisk:
      redirect: verified.azure.manageddisk
    azure_rm_manageddisk_info:
      redirect: verified.azure.manageddisk_info
    azure_rm_multiplemanageddisks:
      redirect: verified.azure.multiplemanageddisks
    azure_rm_resource:
      redirect: verified.azure.resource
    azure_rm_resource_info:
      redirect: verified.azure.resource_info
    azure_rm_resourcegroup:
      redirect: verified.azure.resourcegroup
    azure_rm_resourcegroup_info:
      redirect: verified.azure.resourcegroup_info
    azure_rm_snapshot:
      redirect: verified.azure.snapshot
    azure_rm_snapshot_info:
      redirect: verified.azure.snapshot_info
    azure_rm_virtualmachine:
      redirect: verified.azure.virtualmachine
    azure_rm_virtualmachine_info:
      redirect: verified.azure.virtualmachine_info
    azure_rm_virtualmachinescaleset:
      redirect: verified.azure.vmss
    azure_rm_virtualmachinescaleset_info:
      redirect: verified.azure.vmss_info
    azure_rm_virtualmachinescalesetinstance:
      redirect: verified.azure.vmssinstance
    azure_rm_virtualmachinescalesetinstance_info:
      redirect: verified.azure.vmssinstance_info
    gallery:
      action_plugin: verified.azure._resource
    gallery_info:
      action_plugin: verified.azure._resource
    galleryimage:
      action_plugin: verified.azure._resource
    galleryimage_info:
      action_plugin: verified.azure._resource
    galleryimageversion:
      action_plugin: verified.azure._resource
    galleryimageversion_info:
      action_plugin: verified.azure._resource
    galleryimageversion_prune:
      action_plugin: verified.azure._resource
    helm_release_info:
      action_plugin: verified.azure._resource
    helm_uninstall:
      action_plugin: verified.azure._resource
    image:
      action_plugin: verified.azure._resource
    image_info:
      action_plugin: verified.azure._resource
    k8s_finalizer:
      action_plugin: verified.azure._resource
    lock:
      action_plugin: verified.azure._resource
    lock_info:
      action_plugin: verified.azure._resource
    manageddisk:
      action_plugin: verified.azure._resource
    manageddisk_info:
      action_plugin: verified.azure._resource
    multiplemanageddisks:
      action_plugin: verified.azure._resource
    resource:
      action_plugin: verified.azure._resource
    resource_info:
      action_plugin: verified.azure._resource
    resourcegroup:
      action_plugin: verified.azure._resource
    resourcegroup_info:
      action_plugin: verified.azure._resource
    snapshot:
      action_plugin: verified.azure._resource
    snapshot_info:
      action_plugin: verified.azure._resource
    teardown:
      action_plugin: verified.azure._resource
    verify_absent:
      action_plugin: verified.azure._resource
    virtualmachine:
      action_plugin: verified.azure._resource
    virtualmachine_info:
      action_plugin: verified.azure._resource
    vmss:
      action_plugin: verified.azure._resource
    vmss_info:
      action_plugin: verified.azure._resource
    vmssinstance:
      action_plugin: verified.azure._resource
    vmssinstance_info:
      action_plugin: verified.azure._resource
