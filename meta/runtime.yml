---
requires_ansible: ">=2.16.0"
action_groups:
  all:
    - galleryimageversion
    - galleryimageversion_info
plugin_routing:
  modules:
    azure_rm_galleryimageversion:
      redirect: verified.azure.galleryimageversion
    azure_rm_galleryimageversion_info:
      redirect: verified.azure.galleryimageversion_info
