PYTHON ?= python3
BIN := .venv/bin
# Taken from the command line only, as a shell often has variables of these names.
PROJECT :=
ACCOUNT :=
# Three keep two cores busy, as a sandbox often waits. Each worker's sandbox takes about 1.2 GB of memory.
WORKERS ?= 3
# A file's tests stay on one worker, so that they can share a deployment.
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder
# Bytecode is kept between runs.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: sandbox test pytest test-pods test-fast lint bench generate

sandbox: .venv/installed-sandbox
	@$(BIN)/python -m sandbox $(if $(filter-out 0,$(KEEP)),--keep) $(if $(filter-out 0,$(PODS)),--pods) \
		$(if $(PROJECT),--project "$(PROJECT:~/%=$(HOME)/%)") \
		$(if $(ACCOUNT),--account "$(ACCOUNT:~/%=$(HOME)/%)") -- $(if $(STACK),"$(STACK)")

# The pod tests run alone: other tests beside them save no time, and starve their nodes.
test: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs 2 --keep-going lint pytest
	@$(MAKE) --no-print-directory test-pods

# The SDKs' bytecode is written first, or every worker would compile it at once.
pytest: .venv/installed-dev
	@$(BIN)/python -c 'from sandbox.engine.fast_start.server import preload; preload()'
	$(PYTEST) --numprocesses $(WORKERS) --ignore tests/pods

# Each worker starts a cluster of real nodes, of about 2 GB, which can run any of these tests.
test-pods: .venv/installed-dev
	$(BIN)/pytest --dist worksteal --numprocesses $(if $(filter 1,$(WORKERS)),1,2) tests/pods

test-fast: .venv/installed-dev
	$(PYTEST) --numprocesses 2 --fast -m "not hypothesis" --quiet

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

bench: .venv/installed-sandbox
	@$(BIN)/python -m benchmarks.acceptance
	@$(BIN)/python -m benchmarks.recovery
	@$(BIN)/python -m benchmarks.nodes
	@$(BIN)/python -m benchmarks.status
	@$(BIN)/python -m benchmarks

# The key reference, the JSON Schema and the typed dicts.
generate: .venv/installed-dev
	$(BIN)/python -m scripts.generate_reference
	$(BIN)/python -m scripts.generate_types

# Python compiles a module at its first import. pip would compile the whole of the SDKs, most of which is unused.
.venv/installed-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("eks-efa needs Python 3.11 or later: set PYTHON=." if sys.version_info < (3, 11) else 0)'
	@echo "Installing Python packages into .venv (once)"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --no-compile --editable '.[$*]'
	@touch $@ .venv/installed-sandbox
