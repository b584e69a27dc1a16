PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench bytecode

demo: $(VENV)/installed-pyvw
	$(BIN)/pyvw data/reviews.train.vw --loss_function logistic --ngram 2 -f build/demo.model
	$(BIN)/pyvw data/reviews.test.vw -t -i build/demo.model --binary -p build/demo.predictions
	@echo; echo "The first predictions, beside their rows:"
	@paste build/demo.predictions data/reviews.test.vw | head -5

test: $(VENV)/installed-all,test bytecode
	$(BIN)/pyvw warmup
	$(BIN)/pytest -n auto --dist loadgroup

lint: $(VENV)/installed-all,test,lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# `make bench ARGS=--help` says how to choose what runs.
bench: $(VENV)/installed-all,bench
	$(BIN)/python -m benchmarks $(ARGS)

.PHONY: docs
docs: $(VENV)/installed-all,test
	$(BIN)/python docs/generate.py > docs/options.md

# As pip does for a wheel. Where Python may not keep bytecode itself, each start takes twice as long.
bytecode: | $(BIN)/python
	$(BIN)/python -m compileall -q pyvw_cli kernels

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-pyvw: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# The file's name lists the extras to install.
$(VENV)/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

.PHONY: fuzz
SEED ?= 1
fuzz: $(VENV)/installed-all,test
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py text 1000000 $(SEED)
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py model 100000 $(SEED)
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py cache 100000 $(SEED)
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py names 100000 $(SEED)
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py events 100000 $(SEED)
	PYVW_CHECKED=1 $(BIN)/python tests/fuzz.py json 200000 $(SEED)

# The tests, with each dependency at the lowest version that pyproject.toml allows.
.PHONY: test-lowest
LOWEST ?= build/lowest
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/pytest $(or $(ARGS),-n auto --dist loadgroup)

$(LOWEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	sed -n '/^dependencies/,/^test/p' $< | grep -o '[A-Za-z0-9-]*>=[0-9.]*' | tr '>' = > $(LOWEST)/floors
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/floors --editable '.[all,test]'
	touch $@
