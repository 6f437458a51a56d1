# Each environment finds its own interpreter. Set PYTHON, PEERS_PYTHON or SUPERSET_PYTHON to choose one.
PYTHON_VERSION := $(shell cat .python-version)
BIN := .venv/bin
UV_INSTALL := uv pip install --quiet --compile-bytecode
INSTALL := $(BIN)/$(UV_INSTALL) --python .venv --constraints constraints.txt --excludes excludes.txt
PYTEST_PARALLEL := $(BIN)/pytest --numprocesses auto --maxprocesses 4

.PHONY: setup setup-spark build test test-unit test-spark test-pretrained test-dashboards dashboard bench lint
.PHONY: docs demo-seeds constraints

setup: .venv/installed

setup-spark: .venv/installed-spark

.venv/installed: pyproject.toml constraints.txt .python-version
	@scripts/create-venv.sh .venv "$(PYTHON)" $(PYTHON_VERSION)
	$(INSTALL) --editable '.[dev]'
	@$(BIN)/python scripts/check_openmp.py
	touch $@

.venv/installed-spark: .venv/installed
	$(INSTALL) --editable '.[dev,spark]'
	touch $@

build: setup
	$(BIN)/dbt build

docs: setup
	$(BIN)/dbt docs generate --vars '{regulars_docs_overview: true}'
	$(BIN)/dbt docs serve

test: setup
	$(PYTEST_PARALLEL) --dist loadfile --no-loadscope-reorder

test-unit: setup
	$(PYTEST_PARALLEL) tests/unit

test-spark: setup-spark
	@java -version 2>/dev/null || { echo "Spark needs Java 17: install openjdk-17-jre-headless, or openjdk@17 on macOS."; exit 1; }
	$(BIN)/pytest tests/spark

test-pretrained: setup
	$(INSTALL) --editable '.[pretrained]'
	$(BIN)/pytest tests/pretrained

.superset/installed: dashboards/superset/requirements.txt
	@scripts/create-venv.sh .superset "$(SUPERSET_PYTHON)" 3.12 3.11
	.superset/bin/$(UV_INSTALL) --python .superset --requirements $<
	touch $@

PUBLISHED ?= published
published/regulars.duckdb:
	$(MAKE) build

dashboard: .superset/installed $(PUBLISHED)/regulars.duckdb
	dashboards/superset/start.sh .superset $(PUBLISHED)/regulars.duckdb 8088

test-dashboards: setup .superset/installed
	@command -v chromium >/dev/null || { echo "These tests need chromium on the PATH: install the chromium package."; exit 1; }
	$(INSTALL) playwright
	$(BIN)/pytest tests/dashboards

.peers/installed: benchmarks/peers/requirements.txt
	@scripts/create-venv.sh .peers "$(or $(PEERS_PYTHON),$(PYTHON))" $(PYTHON_VERSION)
	.peers/bin/$(UV_INSTALL) --python .peers --requirements $<
	touch $@

SHOPS ?= 10000 100000 1000000 online_retail complete_journey
bench: setup .peers/installed
	$(BIN)/python benchmarks/speed.py $(SHOPS)

# Some models read their inputs' columns while they compile, so the SQL is linted over a built demo.
lint: export REGULARS_DATABASE = target/lint.duckdb
lint: setup-spark
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	mkdir -p target
	$(BIN)/dbt --quiet build --exclude-resource-type test --exclude-resource-type unit_test
	$(BIN)/sqlfluff lint --processes 0 models

demo-seeds: setup
	$(BIN)/python -m regulars.simulation seeds/demo --as-seeds

# Rewrites constraints.txt with the latest releases that resolve.
constraints: setup
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --extra dev --extra spark --extra bench \
		--excludes excludes.txt --no-annotate --no-header --output-file constraints.txt
