PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check
# pip leaves compiling to the first import, which must be allowed to keep its work.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-browser test-client test-install lint bench census train tune daily-lists

run: $(VENV)/.run
	$(BIN)/midship solve --count 250
	$(BIN)/midship simulate --player casual --count 1000
	$(BIN)/midship report

test: $(VENV)/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-slow: $(VENV)/.test $(VENV)/.dask
	$(BIN)/pytest -m slow

# Needs Chromium on the PATH, or its path in CHROMIUM.
test-browser: $(VENV)/.test
	$(BIN)/pytest -m browser

# Needs Node.js 18 or later on the PATH.
test-client: $(VENV)/.test
	$(BIN)/pytest -m node

test-install:
	PYTHON=$(PYTHON) bash .ci/check-install

lint: $(VENV)/.test $(VENV)/.dask $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.run
ifdef BASELINE
	$(BIN)/python -m benchmarks.baseline "$(BASELINE)" $(WORKLOADS) $(if $(MOST),--most $(MOST))
else
	$(BIN)/python -m benchmarks.bench $(if $(SOLVITAIRE),--solvitaire "$(SOLVITAIRE)")
endif

census: $(VENV)/.run
	$(BIN)/python -m benchmarks.census

# The setting only makes the learner's loops quicker.
train: $(VENV)/.run
	NUMBA_SLP_VECTORIZE=1 $(BIN)/python -m benchmarks.training $(RECIPES)

tune: $(VENV)/.run
	$(BIN)/python -m benchmarks.tuning $(RECIPES)

# Every one of these seeds is winnable, so any solver that wins them all gives the same lists.
daily-lists: $(VENV)/.run
	set -e; scratch=$$(mktemp -d); trap 'rm -r "$$scratch"' EXIT; \
	$(BIN)/midship solve --start 500001 --count 500 --budget 50000000 --db "$$scratch/daily.db"; \
	for game in midshipman indian; do \
		$(BIN)/midship export --game $$game --limit 500 --db "$$scratch/daily.db" \
			-o midship_cli/tabletop/daily_lists/$$game.json; \
	done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.test $(VENV)/.dask $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	touch $@
