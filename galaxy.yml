namespace: verified
name: azure
version: 1.0.0
readme: README.md
authors:
  - The verified.azure contributors
description: Azure modules whose results can be trusted. Every delete is confirmed.
license:
  - GPL-3.0-or-later
tags:
  - azure
  - cloud
build_ignore:
  - ".*"
  - "*.env"
  - "*.tar.gz"
  - Makefile
  - pyproject.toml
  - changelogs/.plugin-cache.yaml
  - tests/output
  - tests/integration/integration_config.yml
  - tests/integration/inventory
