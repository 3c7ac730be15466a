PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# A machine without Node.js gets one in .venv.
NODE := $(if $(shell command -v npm),,.venv/requirements-node.installed)
WITH_NODE := PATH="$$PATH:$(CURDIR)/$(BIN)"

RESOLVE := $(BIN)/uv pip compile --quiet --python $(BIN)/python --no-python-downloads
PLATFORMS := x86_64-pc-windows-msvc aarch64-pc-windows-msvc x86_64-apple-darwin \
	aarch64-apple-darwin x86_64-manylinux_2_28 aarch64-manylinux_2_28
# The oldest that the site runs on, and the newest.
PYTHONS := 3.11 3.15

.PHONY: bench bundles help run staff test soak lint messages constraints wheels

help:
	@echo "make run     Serve the site. LAN=1 lets phones in; PORT=8001 moves it."
	@echo "make staff   Create a staff account for /admin/."
	@echo "make test    Run the tests. ARGS='-k kick' goes to pytest."
	@echo "make soak    Play through random faults. MINUTES=20 SEED=1 choose how long and which."
	@echo "make bench   Measure it. ARGS=--help lists the benchmarks."
	@echo "make lint    Check style, types, layers, migrations and translations."
	@echo "make bundles  Rebuild static/dist after a change to a script or a style."
	@echo "make messages  Bring the translations up to date with the source."
	@echo "make constraints  Pin new requirements. ARGS=--upgrade moves every pin."
	@echo "make wheels  Check that the pins install without a compiler on every kind of laptop."

# So that the advice it prints names make's commands.
run: export TRIVIASITE_STARTED_BY := make
run: .venv/requirements.installed
	@$(BIN)/python manage.py serve --port $(PORT) $(if $(filter-out 0 no off false,$(LAN)),--lan) \
		$(if $(LAN_ADDRESS),--lan-address $(LAN_ADDRESS))

staff: .venv/requirements.installed
	@$(BIN)/python manage.py migrate --verbosity 0
	@$(BIN)/python manage.py createsuperuser

test: .venv/requirements-dev.installed node_modules/.package-lock.json
	@$(BIN)/python -m tests.run $(ARGS)

soak: .venv/requirements-dev.installed
	@$(BIN)/python -m tests.faults.soak $(if $(MINUTES),--minutes $(MINUTES)) $(if $(SEED),--seed $(SEED))

bench: .venv/requirements-dev.installed bench/node_modules/.package-lock.json
	@$(WITH_NODE) $(BIN)/python -m bench.run $(ARGS)

lint: .venv/requirements-dev.installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tests.browser.frame_types
	$(WITH_NODE) npm run --silent lint
	DATABASE_URL= $(BIN)/python -m pytest --quiet tests/languages/check_catalogues.py

bundles: node_modules/.package-lock.json
	@$(WITH_NODE) node bundle.js

messages: .venv/requirements.installed
	@$(BIN)/python -m tests.languages.catalogues

constraints: | $(BIN)/uv
	$(RESOLVE) --universal --python-version $(firstword $(PYTHONS)) --no-annotate \
		--custom-compile-command 'make constraints' --output-file constraints.txt $(ARGS) \
		requirements-dev.txt requirements-node.txt

wheels: .venv/requirements-dev.installed
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		$(RESOLVE) --python-platform $$platform --python-version $$python --only-binary :all: \
			--constraint constraints.txt requirements.txt >/dev/null \
			|| { echo "A wheel is missing for Python $$python on $$platform." >&2; exit 1; }; \
	done; done
	@echo "Every platform has its wheels."

# Apart from the other tools, which cannot be installed while the pins contradict the requirements.
$(BIN)/uv: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# pip, not python: a venv that failed half-way has the one without the other.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Triviasite needs Python 3.11 or newer. Name yours: make run PYTHON=python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt requirements.txt constraints.txt | $(BIN)/pip
	@echo "Installing $< into .venv. The first time takes a minute."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $< \
		--constraint constraints.txt
	@touch $@

# Two runs of pip must not write to .venv at once.
.venv/requirements-node.installed: | .venv/requirements-dev.installed

bench/node_modules/.package-lock.json: bench/package.json bench/package-lock.json | $(NODE)
	$(WITH_NODE) npm ci --no-audit --no-fund --prefix bench

node_modules/.package-lock.json: package.json package-lock.json | $(NODE)
	$(WITH_NODE) npm ci --no-audit --no-fund
