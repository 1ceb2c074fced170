PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c .config/constraints.txt
BIOME := npx --yes @biomejs/biome@2.6.11
TSC := npx --yes --package typescript@7.1.2 tsc
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
ADDRESS ?= 127.0.0.1:8000
BENCHMARKS ?= paste logs terminal table scale

export NO_MKDOCS_2_WARNING := 1

.PHONY: serve site test test-all test-agents test-wheel lint format bench browser webkit node

serve: $(VENV)/.site
	$(BIN)/mkdocs serve --dev-addr $(ADDRESS)

site: $(VENV)/.site
	$(BIN)/mkdocs build --strict

test: browser
	$(PYTEST) -m "not slow" $(ARGS)

# After `make test`, ARGS="-m slow" runs just the rest.
test-all: browser webkit
	$(PYTEST) $(ARGS)

# Real agents against a mock. ARGS takes their ids, and the options that ARGS=--help lists.
test-agents: $(VENV)/.test $(VENV)/.agents
	$(BIN)/python -m tests.agents $(ARGS)

# As a user would: a new environment, with only the declared dependencies, outside the checkout.
test-wheel: $(VENV)/.site
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT \
	&& $(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir "$$scratch" . \
	&& $(BIN)/python -m venv --without-pip "$$scratch/env" \
	&& $(BIN)/python -m pip --python "$$scratch/env/bin/python" install --quiet -c .config/constraints.txt "$$scratch"/*.whl \
	&& cd "$$scratch" && env/bin/refdist build && env/bin/refdist build --check \
	&& echo "cachedShare 0.9" | env/bin/refdist compare - 2>&1 | grep -F '[compare]' \
	&& "$(CURDIR)/$(BIN)/python" -m pip --python env/bin/python install --quiet -c "$(CURDIR)/.config/constraints.txt" "$$(echo ./*.whl)[compare]" \
	&& XDG_CACHE_HOME="$$scratch/cache" env/bin/refdist compare "$(CURDIR)/tests/fixtures/logs/cost/claude-cost-plain"

bench: browser
	for name in $(BENCHMARKS); do $(BIN)/python -m tests.bench.$$name || exit 1; done

lint: node $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python .config/check_imports.py refdist/web
	$(BIOME) ci
	$(TSC) --project .config/tsconfig.json
	$(TSC) --project .config/tsconfig.engine.json

format: node $(VENV)/.lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write

browser: $(VENV)/.test
	$(BIN)/python -m tests.support.browser

webkit: $(VENV)/.test
	$(BIN)/python -m tests.support.webkit

node:
	@command -v npx >/dev/null || { echo "Biome and tsc need Node.js 20 or later. Install it and run this again."; exit 1; }

$(VENV)/.site: pyproject.toml .config/constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "refdist needs Python 3.11 or later: make PYTHON=python3.11")'
	@# Debian ships venv without pip; the machine's own pip can then supply one.
	$(PYTHON) -m venv $(VENV) || { $(PYTHON) -m venv --without-pip $(VENV) && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.agents: $(VENV)/.%: $(VENV)/.site
	$(INSTALL) --editable '.[$*]'
	@touch $@
