PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.installed
	$(BIN)/rolloff serve $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The target is pip, not python: without Debian's python3-venv, a venv is left half made.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Rolloff needs Python 3.11 or newer, and '$(PYTHON)' is older or missing." \
	    "Name another, as in: make run PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.installed
