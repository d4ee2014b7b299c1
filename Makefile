ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := .venv/bin
endif
SWEEP ?= sweep
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest -q --numprocesses logical --maxprocesses 4 --dist worksteal
BENCH := $(BIN)/python -m benchmarks.tables.run
LOCK := uv pip compile pyproject.toml --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

# The tests start many servers, and without cached bytecode each would compile every game anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test sweep check types bench lock

run: .venv/installed
	$(BIN)/kozyr serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

# Playwright keeps an event loop running, so browser tests need processes of their own.
test: .venv/installed-dev
	$(PYTEST) -m "not browser and not sweep"
	$(PYTEST) -m "browser and not sweep"

sweep: .venv/installed-dev
	$(PYTEST) -m "$(SWEEP) and not browser"
	$(PYTEST) -m "$(SWEEP) and browser"

check: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

types: .venv/installed
	$(BIN)/python -m app.protocol.jsdoc static/js/net/protocol.js

bench: .venv/installed-dev benchmarks/tables/node_modules/.package-lock.json
	$(BENCH) load --tables 50 --warm-up 40 --seconds 15
	$(BENCH) load --tables 500 --warm-up 5 --seconds 15
	$(BENCH) load --server kozyr --tables 3000 --think 2 --warm-up 10 --seconds 905

lock:
	$(LOCK) --quiet -o requirements.lock
	$(LOCK) --quiet --extra dev -c requirements.lock -o requirements-dev.lock

# Debian and Ubuntu leave ensurepip out of python3, so pip may have to come from outside the environment.
$(BIN)/pip$(EXE):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kozyr needs Python 3.11 or later.")'
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 \
		|| { $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; } \
		|| { echo "Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }

.venv/installed: requirements.lock pyproject.toml | $(BIN)/pip$(EXE)
	@echo "Installing into .venv; this takes about a minute."
	$(PIP) install -r requirements.lock
	$(PIP) install --no-deps --editable .
	@touch $@

.venv/installed-dev: requirements-dev.lock .venv/installed
	$(PIP) install -r requirements-dev.lock
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

benchmarks/tables/node_modules/.package-lock.json: benchmarks/tables/package-lock.json
	cd benchmarks/tables && npm ci --no-audit --no-fund --ignore-scripts
