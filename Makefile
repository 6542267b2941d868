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
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q puzzle
	@touch $@

$(VENV)/.tools: $(VENV)/.game
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
