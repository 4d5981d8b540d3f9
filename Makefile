PYTHON ?= python3
# PYENV_VERSION only matters where python3.13 is a pyenv shim.
PYTHON313 ?= env PYENV_VERSION=3.13 python3.13
BIN = .venv/bin
SAM = .tools/sam/bin/sam
PIP = -m pip install --quiet --quiet --disable-pip-version-check
COMPILE = $(BIN)/uv pip compile --quiet --universal --no-header --no-annotate

export SAM_CLI_TELEMETRY = 0

.PHONY: demo web test lint build test-emulator test-browser test-ollama eval bench fuzz openapi requirements

demo: .venv/cli.done
	@$(BIN)/pecule advise examples/releve.csv

web: .venv/cli.done
	@$(BIN)/pecule web --demo

test: .venv/dev.done
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=functions $(BIN)/lint-imports

build: .tools/sam.done
	$(SAM) validate --lint
	$(SAM) build

# Needs chromium, and node 20.19 or later, on PATH.
test-emulator: .venv/dev.done .tools/runtime.done .tools/oidc.done build
	$(BIN)/pytest -m emulator

# Needs chromium on PATH.
test-browser: .venv/dev.done
	$(BIN)/pytest -m browser

test-ollama: .venv/dev.done
	scripts/test-ollama

eval: .venv/cli.done
	$(BIN)/python -m benchmarks.eval_advice $(ARGS)

bench: .venv/dev.done .tools/runtime.done build
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.ledger
	$(BIN)/python -m benchmarks.app_pages
	$(BIN)/python -m benchmarks.pdf_statements

fuzz: .venv/dev.done
	$(BIN)/python -m benchmarks.fuzz_narration
	$(BIN)/python -m benchmarks.fuzz_statements tests/statements/bank/layouts --seconds 120
	FUZZ_EXAMPLES=1000 $(BIN)/pytest tests/functions/test_openapi.py

openapi: .venv/cli.done
	PYTHONPATH=functions $(BIN)/python -m advisor.openapi > docs/openapi.json

# ARGS=--upgrade moves the pins.
requirements: .venv/dev.done
	$(COMPILE) $(ARGS) --python-version 3.11 pyproject.toml requirements/dev.in --extra mcp -o requirements/dev.txt
	$(COMPILE) --python-version 3.11 pyproject.toml -c requirements/dev.txt -o requirements/cli.txt
	$(COMPILE) --python-version 3.13 layers/core/requirements.in -o layers/core/requirements.txt
	for tool in sam ollama runtime; do \
		$(COMPILE) $(ARGS) --python-version 3.11 requirements/$$tool.in -o requirements/$$tool.txt || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.done: requirements/%.txt pyproject.toml | $(BIN)/python
	@echo "Installing requirements/$*.txt into .venv" >&2
	@$(BIN)/python $(PIP) -r requirements/$*.txt -e .
	@touch $@

.tools/sam.done: requirements/sam.txt
	$(PYTHON) -m venv .tools/sam
	.tools/sam/bin/python $(PIP) -r $<
	touch $@

.tools/oidc.done: $(wildcard tests/support/oidc/*)
	mkdir -p .tools/oidc
	cp $^ .tools/oidc
	cd .tools/oidc && npm ci --silent --ignore-scripts
	touch $@

# Python 3.13 with the Lambda runtime client and nothing else: all that it imports must come from the artefact.
.tools/runtime.done: requirements/runtime.txt
	$(PYTHON313) -m venv .tools/runtime
	.tools/runtime/bin/python $(PIP) -r $<
	touch $@
