PYTHON ?= python3
STACK ?= hpc7g-dev
BIN := .venv/bin

.PHONY: sandbox test lint bench generate

sandbox: .venv/installed-sandbox
	@$(BIN)/python -m sandbox $(if $(filter-out 0,$(KEEP)),--keep) -- "$(STACK)"

test: .venv/installed-dev lint
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

bench: .venv/installed-sandbox
	@$(BIN)/python -m benchmarks

# The key reference and the JSON Schema.
generate: .venv/installed-dev
	$(BIN)/python -m scripts.generate_reference

.venv/installed-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("eks-efa needs Python 3.11 or later: set PYTHON=." if sys.version_info < (3, 11) else 0)'
	@echo "Installing Python packages into .venv (once)"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed-sandbox
