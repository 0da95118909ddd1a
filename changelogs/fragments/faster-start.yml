---
minor_changes:
  - The first task of each module in a playbook starts sooner, because Ansible no longer runs a full garbage collection while it packs the module.
