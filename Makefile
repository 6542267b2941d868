PYTHON ?= python3
# With ?=, a VENV that was exported for some other project would be taken for ours.
VENV = .venv
BIN = $(VENV)/bin

.PHONY: play test lint bench picture environment

play: $(VENV)/.game
	@$(BIN)/puzzle $(ARGS)

test: $(VENV)/.tools
	$(BIN)/python -m pytest -n auto -m "not slow" $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32

bench: $(VENV)/.tools
	$(BIN)/python -m benchmarks $(ARGS)

picture: $(VENV)/.tools
	$(BIN)/python -m docs.picture

# A folder that holds anything is used as it is, or refused. It is never emptied.
IS_EMPTY = $(shell [ -z "$$(ls -A $(VENV) 2>/dev/null)" ] && echo yes)
is_fit = $(shell $(1) -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null && echo yes)
OLD_PYTHON = This needs Python 3.10 or later. Name one, as in: make play PYTHON=python3.12
BAD_FOLDER = $(VENV) holds no Python 3.10 or later. Move it away, or name a new folder with VENV=NAME

environment:
ifeq ($(IS_EMPTY),yes)
	$(if $(call is_fit,$(PYTHON)),,$(error $(OLD_PYTHON)))
	$(PYTHON) -m venv $(VENV)
else
	$(if $(call is_fit,$(BIN)/python),,$(error $(BAD_FOLDER)))
endif

$(VENV)/.game: setup.cfg | environment
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q puzzle
	@touch $@

$(VENV)/.tools: $(VENV)/.game
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
