---
minor_changes:
  - The first task of each module in a playbook starts sooner, because Ansible no longer runs a full garbage collection while it packs the module.
    The modules now share an action plugin, so a callback may see ``verified.azure._resource`` as a task's ``resolved_action``.
