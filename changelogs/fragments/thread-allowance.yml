---
bugfixes:
  - A task with nested batches, such as scale-set members with their disks and NICs, now stays within 150 worker threads.
