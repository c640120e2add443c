# Every library comes ready-built for these versions. The first that works here is used.
SUITS = import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for one in python3 python3.13 python3.12 python3.11; do \
	$$one -c '$(SUITS)' 2>/dev/null && echo $$one && break; done)
VENV ?= .venv
DATA ?= ../shared/data
BIN = $(VENV)/bin
export UV_COMPILE_BYTECODE ?= 1

.PHONY: demo test lint bench

demo: $(VENV)/.ready  ## Watch timelines grow from a fictional newsroom
	$(BIN)/timelines demo $(ARGS)

test: $(VENV)/.ready-dev  ## Tests that need Kafka, PostgreSQL or Chromium skip without them
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/.ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: $(VENV)/.ready-dev  ## Every speed and memory figure, from one run
	$(BIN)/python -m benchmarks.speed --data $(DATA) $(ARGS)

$(BIN)/python:
	$(if $(PYTHON),,$(error Python 3.11, 3.12 or 3.13 is needed. Name it with PYTHON=..))
	$(PYTHON) -m venv $(VENV)

$(VENV)/.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m timelines.parser_model
	touch $@

# uv installs the tools and libraries in a fraction of pip's time.
$(VENV)/.ready-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	$(BIN)/python -m timelines.parser_model
	touch $(VENV)/.ready $@
