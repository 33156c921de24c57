# Each target builds the virtual environment that it needs. Only Python 3.11 or later and make are assumed.

PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: run demo test lint bench constraints

run: $(VENV)/.has-app
	$(BIN)/middleground serve

demo: $(VENV)/.has-app
	$(BIN)/middleground demo

test: $(VENV)/.has-test
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: $(VENV)/.has-test
	for name in replay pages scale simulator commands crowd load; do $(BIN)/python -m benchmarks.$$name || exit 1; done

constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --editable ".[test,lint]"
	head -n 1 constraints.txt > build/constraints.txt
	build/pins/bin/python -m pip freeze --exclude-editable >> build/constraints.txt
	mv build/constraints.txt constraints.txt

$(VENV)/.has-app: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Middleground needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	@touch $@

$(VENV)/.has-test $(VENV)/.has-lint: $(VENV)/.has-%: $(VENV)/.has-app
	$(INSTALL) ".[$*]"
	@touch $@
