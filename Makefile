# Only make and Python 3.11 or later are assumed: tools/launch.py installs what each target needs.
# The targets lint and format also need Node.js, whose npx fetches Prettier.

PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LAUNCH = MIDDLEGROUND_VENV="$(VENV)" "$(PYTHON)" tools/launch.py
TEMPLATES = src/middleground/web/templates
STATIC = src/middleground/web/static
WORKERS ?= auto
PYTEST = $(BIN)/python -m pytest --quiet --dist worksteal --numprocesses $(WORKERS) --maxprocesses 8
PRETTIER = npx --yes prettier@3.10.3 --log-level warn

.PHONY: run demo quick test kills lint format reference bench windows constraints

run:
	@$(LAUNCH) serve

demo:
	@$(LAUNCH) demo

quick: with-test
	$(PYTEST) -m "not slow"

test: with-test
	$(PYTEST)

kills: with-test
	$(PYTEST) --kills 200 --timeout 1800 tests/store/test_nothing_is_lost.py -k killed

lint: with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check $(TEMPLATES)
	$(PRETTIER) --check $(STATIC)
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

format: with-lint
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --quiet --warn $(TEMPLATES)
	$(PRETTIER) --write $(STATIC)

reference: with-test
	$(BIN)/python -m tools.command_reference

bench: with-test
	for name in replay pages scale simulator commands picture crowd load season; do $(BIN)/python -m benchmarks.$$name || exit 1; done

windows: with-release
	$(BIN)/python -m tools.windows.build

constraints: with-release
	$(BIN)/python -m tools.pins $(PINS)

with-%:
	@$(LAUNCH) --install $*
