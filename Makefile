PYTHON ?= python3
BIN := .venv/bin

.PHONY: run chat setup serve systemd test test-slow test-browser test-stack test-matrix bench chromium lint format pins

run: .venv/.run  ## Open the demo in a browser
	@$(BIN)/duelbot demo

chat: .venv/.run  ## Open a chat with the referee in the terminal
	@$(BIN)/duelbot chat

setup: .venv/.run  ## Connect a chat platform, and start
	@$(BIN)/duelbot setup

serve: .venv/.run  ## Start again, with the settings in .env
	@$(BIN)/duelbot serve

test: lint  ## Every check, then the tests
	$(BIN)/pytest -q -n auto

test-slow: .venv/.dev systemd  ## The exhaustive tests
	$(BIN)/pytest -q -n auto -m slow

AXE := .venv/axe/package/axe.min.js
test-browser: .venv/.dev chromium $(AXE)  ## The demo and the pages, in headless Chromium
	$(BIN)/pytest -q -m browser tests/browser

test-stack: .venv/.dev .venv-stack/.installed  ## The built artifact on the real template, in the MiniStack emulator
	$(BIN)/pytest -q -m stack tests/deployed

test-matrix: .venv/.dev .venv-matrix/.installed  ## Duels on a real Matrix homeserver, on loopback
	$(BIN)/pytest -q -m matrix_server tests/synapse

bench: .venv/.dev .venv-stack/.installed  ## The figures in docs/performance.md. PARTS="bolt units" runs only those.
	$(BIN)/python -m benchmarks $(PARTS) $(if $(ROUNDS),--rounds $(ROUNDS))

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
chromium:
	@test -n "$(CHROMIUM)" || $(foreach name,chromium chromium-browser google-chrome,command -v $(name) >/dev/null ||) { \
		command -v apt-get >/dev/null && echo "Installing Chromium with apt-get ..." && $(AS_ROOT) apt-get update -qq && \
		$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null; \
	} || { echo "The browser tests need Chromium, and apt-get could not install it. Put it on PATH, or set CHROMIUM to its path." >&2; exit 1; }

AXE_VERSION := 4.14.1
AXE_SHA256 := e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745
$(AXE): | .venv/.dev
	@command -v npm >/dev/null || { \
		command -v apt-get >/dev/null && echo "Installing npm with apt-get ..." && $(AS_ROOT) apt-get update -qq && \
		$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends npm >/dev/null; \
	} || { echo "The browser tests need npm to install axe-core, and apt-get could not install it. Put it on PATH." >&2; exit 1; }
	mkdir -p .venv/axe && cd .venv/axe && npm pack --silent axe-core@$(AXE_VERSION)
	cd .venv/axe && echo "$(AXE_SHA256)  axe-core-$(AXE_VERSION).tgz" | shasum -a 256 -c && tar -xzf axe-core-$(AXE_VERSION).tgz

# For systemd-analyze. Without apt-get, as on macOS, the test that needs it is skipped.
systemd:
	@command -v systemd-analyze >/dev/null || ! command -v apt-get >/dev/null || { \
		echo "Installing systemd with apt-get ..." && $(AS_ROOT) apt-get update -qq && \
		$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends systemd >/dev/null; }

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
	$(subst pyproject.toml,--group lambda,$(COMPILE)) -c requirements.txt -o requirements-lambda.txt
	$(subst pyproject.toml,requirements-stack.in,$(COMPILE)) -o requirements-stack.txt
	$(subst pyproject.toml,requirements-matrix.in,$(COMPILE)) -o requirements-matrix.txt

.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "duelbot needs Python 3.11 or later: try make PYTHON=python3.13")'
	@echo "Installing duelbot into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install -q --no-compile --require-hashes -r requirements.txt
	@$(BIN)/pip install -q --no-deps -e .
	@touch $@

.venv/.dev: requirements-dev.txt .venv/.run
	$(BIN)/pip install -q --no-compile --require-hashes -r requirements-dev.txt
	@touch $@

# MiniStack runs the functions on its own Python, so the artifact is built for that. Lambda's is python3.13.
STACK_PYTHON ?= $(PYTHON)
.venv-stack/.installed: requirements-stack.txt
	test -x .venv-stack/bin/pip || $(STACK_PYTHON) -m venv .venv-stack
	.venv-stack/bin/pip install -q --no-compile --require-hashes -r requirements-stack.txt
	@touch $@

.venv-matrix/.installed: requirements-matrix.txt
	test -x .venv-matrix/bin/pip || $(PYTHON) -m venv .venv-matrix
	.venv-matrix/bin/pip install -q --no-compile --require-hashes -r requirements-matrix.txt
	@touch $@

# `sam build` runs this for each function. Lambda cannot cache bytecode, so it is shipped, in the kind that outlives zipping.
LAMBDA_PYTHON ?= python3.13
LAMBDA_WHEELS := --only-binary :all: $(foreach glibc,2014 _2_28 _2_34,--platform manylinux$(glibc)_x86_64)
SHIPPED := -name '*.py' $(foreach kind,toml html css js svg,-o -name '*.$(kind)')
UNUSED_ON_LAMBDA := bin aws_lambda_powertools/event_handler
build-%:
	$(if $(ARTIFACTS_DIR),,$(error This rule is for `sam build`, which sets ARTIFACTS_DIR))
	$(LAMBDA_PYTHON) -m pip install -q --no-compile $(LAMBDA_WHEELS) --require-hashes -r requirements-lambda.txt --target "$(ARTIFACTS_DIR)"
	cd "$(ARTIFACTS_DIR)" && rm -rf $(UNUSED_ON_LAMBDA)
	test ! -d "$(ARTIFACTS_DIR)/botocore" || $(LAMBDA_PYTHON) scripts/trim_botocore.py "$(ARTIFACTS_DIR)/botocore/data"
	find handlers engine adapters -name '.*' -prune -o \( $(SHIPPED) \) -print | COPYFILE_DISABLE=1 tar -cf - -T - | tar -xf - -C "$(ARTIFACTS_DIR)"
	$(LAMBDA_PYTHON) -m compileall -q -f -j0 --invalidation-mode unchecked-hash -d /var/task "$(ARTIFACTS_DIR)"
