PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: play test lint bench picture

play: $(VENV)/.game
	@$(BIN)/puzzle $(ARGS)

test: $(VENV)/.tools
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32

bench: $(VENV)/.tools
	$(BIN)/python -m benchmarks $(ARGS)

picture: $(VENV)/.tools
	$(BIN)/python -m docs.picture

$(VENV)/.game: setup.cfg
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || { \
	    echo "This needs Python 3.10 or later. Name one, as in: make play PYTHON=python3.12" >&2; \
	    exit 1; }
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q puzzle
	@touch $@

$(VENV)/.tools: $(VENV)/.game
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
