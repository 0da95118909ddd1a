PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
COLLECTIONS := $(abspath $(VENV))/collections

export PATH := $(BIN):$(PATH)
export ANSIBLE_COLLECTIONS_PATH := $(COLLECTIONS)

.PHONY: demo test simulator

demo: $(VENV)/.ready
	ANSIBLE_LOCALHOST_WARNING=false ANSIBLE_INVENTORY_UNPARSED_WARNING=false \
		$(BIN)/python -m tests.simulator ansible-playbook docs/examples/demo.yml

test: $(VENV)/.ready
	$(BIN)/pytest -n auto -q

simulator: $(VENV)/.ready
	@$(BIN)/python -m tests.simulator

$(VENV)/.ready: requirements.txt tests/requirements.txt tests/unit/requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -r tests/requirements.txt -r tests/unit/requirements.txt
	mkdir -p $(COLLECTIONS)/ansible_collections/verified
	ln -sfn $(CURDIR) $(COLLECTIONS)/ansible_collections/verified/azure
	touch $@
