COURSE ?= examples/course
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	@scripts/system-packages.sh run
	$(BIN)/sitegen build "$(COURSE)"

test: lint
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

lint: .venv/installed-dev
	@scripts/system-packages.sh test
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci --ignore-scripts --no-audit --no-fund
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	npx eslint

$(BIN)/uv:
	@scripts/system-packages.sh python
	python3 -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --system-certs --compile-bytecode --python $(BIN)/python --editable .
	$(BIN)/python -m compileall -q sitegen
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --system-certs --compile-bytecode --python $(BIN)/python --editable '.[dev,cluster]'
	$(BIN)/python -m compileall -q sitegen
	@touch $@
