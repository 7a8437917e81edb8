# Each target sets up what it needs in .venv. README.md gives the same steps without make.
PYTHON ?= python3
# The real screenshots, which cannot be redistributed. models/README.md describes the folder.
SCREENS ?= ../shared/screens
SEED ?= 0
BIN := .venv/bin

.PHONY: demo test lint model bench browser

# The samples hold faulty pages on purpose, so exit code 1 is the right one.
demo: .venv/installed
	$(BIN)/fluency check samples/screens --out out/demo; test $$? -eq 1

test: .venv/installed-dev browser
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

model: .venv/installed-train browser
	npm install --prefix models/training/generator --no-audit --no-fund
	$(BIN)/python -m models.training "$(SCREENS)" --seed $(SEED) --work build/model-$(SEED)
	$(BIN)/python -m models.training.measure "$(SCREENS)" --work build/model-$(SEED)

bench: .venv/installed-bench browser
	$(BIN)/python -m benchmarks "$(SCREENS)"

browser: .venv/installed
	sh .ci/browser $(BIN)/python

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
