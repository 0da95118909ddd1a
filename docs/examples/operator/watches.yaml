---
- group: example.com
  version: v1
  kind: Sandbox
  playbook: reconcile.yml
  # Values of the spec are data, not templates.
  markUnsafe: true
  finalizer:
    # The operator's own finalizer, which makes it run the clean-up. The second one is verified.azure/cleanup.
    name: example.com/finalizer
    playbook: finalize.yml
