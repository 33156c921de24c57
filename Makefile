# Only make and Python 3.11 or later are assumed: tools/launch.py installs what each target needs.

PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LAUNCH = MIDDLEGROUND_VENV="$(VENV)" "$(PYTHON)" tools/launch.py

.PHONY: run demo test lint bench windows constraints

run:
	@$(LAUNCH) serve

demo:
	@$(LAUNCH) demo

test: with-test
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4

lint: with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: with-test
	for name in replay pages scale simulator commands crowd load; do $(BIN)/python -m benchmarks.$$name || exit 1; done

windows: with-release
	$(BIN)/python -m tools.windows.build

constraints: with-release
	$(BIN)/python -m tools.pins $(PINS)

with-%:
	@$(LAUNCH) --install $*
