PYTHON ?= python3
BIN := .venv/bin
PIN := --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: demo install encoder test check pins

demo: install
	$(BIN)/lexapp demo $(if $(PORT),--port $(PORT))

install: .venv/installed

encoder: install
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[encoder]' $(PINS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(TESTS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

pins:
	uv pip compile $(PIN) pyproject.toml -o requirements.txt
	uv pip compile $(PIN) pyproject.toml --extra dev --constraint requirements.txt -o requirements-dev.txt
