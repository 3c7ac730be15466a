PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: bench help run staff test soak lint messages

help:
	@echo "make run     Serve the site. LAN=1 lets phones in; PORT=8001 moves it."
	@echo "make staff   Create a staff account for /admin/."
	@echo "make test    Run the tests. ARGS='-k kick' goes to pytest."
	@echo "make soak    Play through random faults. MINUTES=20 SEED=1 choose how long and which."
	@echo "make bench   Measure it. ARGS=--help lists the benchmarks."
	@echo "make lint    Check style, types, layers and migrations."
	@echo "make messages  Bring the translations up to date with the source."

# So that the advice it prints names make's commands.
run: export TRIVIASITE_STARTED_BY := make
run: .venv/requirements.installed
	@$(BIN)/python manage.py serve --port $(PORT) $(if $(filter-out 0 no off false,$(LAN)),--lan)

staff: .venv/requirements.installed
	@$(BIN)/python manage.py migrate --verbosity 0
	@$(BIN)/python manage.py createsuperuser

test: .venv/requirements-dev.installed node_modules/.package-lock.json
	@$(BIN)/python -m tests.run $(ARGS)

soak: .venv/requirements-dev.installed
	@$(BIN)/python -m tests.faults.soak $(if $(MINUTES),--minutes $(MINUTES)) $(if $(SEED),--seed $(SEED))

bench: .venv/requirements-dev.installed bench/node_modules/.package-lock.json
	@$(BIN)/python -m bench.run $(ARGS)

lint: .venv/requirements-dev.installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	npm run --silent lint

messages: .venv/requirements.installed
	@$(BIN)/python -m tests.languages.catalogues

# pip, not python: a venv that failed half-way has the one without the other.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Triviasite needs Python 3.11 or newer. Name yours: make run PYTHON=python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt requirements.txt | $(BIN)/pip
	@echo "Installing $< into .venv. The first time takes a minute."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

bench/node_modules/.package-lock.json: bench/package.json bench/package-lock.json
	npm ci --no-audit --no-fund --prefix bench

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
