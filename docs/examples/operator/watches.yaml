---
- group: example.com
  version: v1
  kind: Sandbox
  playbook: reconcile.yml
  finalizer:
    # The operator's own finalizer, which makes it run the clean-up. The second one is verified.azure/cleanup.
    name: example.com/finalizer
    playbook: finalize.yml
