PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format pins

run: .venv/.run  ## Open a chat with the referee in the terminal
	@$(BIN)/duelbot chat

test: lint  ## Every check, then the tests
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

COMPILE := $(BIN)/uv pip compile -q pyproject.toml --universal --generate-hashes --python-version 3.11 --no-header
pins:  ## Pin the dependencies again after changing pyproject.toml
	$(COMPILE) -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt

.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "duelbot needs Python 3.11 or later: try make PYTHON=python3.13")'
	@echo "Installing duelbot into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install -q --require-hashes -r requirements.txt
	@$(BIN)/pip install -q --no-deps -e .
	@touch $@

.venv/.dev: requirements-dev.txt .venv/.run
	$(BIN)/pip install -q --require-hashes -r requirements-dev.txt
	@touch $@

# `sam build` runs this for each function. Lambda cannot cache bytecode, so it is shipped, in the kind that outlives zipping.
LAMBDA_PYTHON ?= python3.13
LAMBDA_WHEELS := --only-binary :all: $(foreach glibc,2014 _2_28 _2_34,--platform manylinux$(glibc)_x86_64)
SHIPPED := -name '*.py' $(foreach kind,toml html css js svg,-o -name '*.$(kind)')
build-%:
	$(if $(ARTIFACTS_DIR),,$(error This rule is for `sam build`, which sets ARTIFACTS_DIR))
	$(LAMBDA_PYTHON) -m pip install -q --no-compile $(LAMBDA_WHEELS) --require-hashes -r requirements.txt --target "$(ARTIFACTS_DIR)"
	rm -rf "$(ARTIFACTS_DIR)/bin"
	find handlers engine adapters -name '.*' -prune -o \( $(SHIPPED) \) -print | COPYFILE_DISABLE=1 tar -cf - -T - | tar -xf - -C "$(ARTIFACTS_DIR)"
	$(LAMBDA_PYTHON) -m compileall -q -f -j0 --invalidation-mode unchecked-hash -d /var/task "$(ARTIFACTS_DIR)"
