---
bugfixes:
  - Large batches leave 5 s of margin in Azure's 3-minute and 30-minute request limits, so that requests which arrive late do not get later ones throttled.
