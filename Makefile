# Each target sets up what it needs in .venv. README.md gives the same steps without make.
PYTHON ?= python3
# docs/development.md describes the reference folder, and models/README.md the real screenshots in it.
FLUENCY_REFERENCE ?= ../shared
export FLUENCY_REFERENCE
SCREENS ?= $(FLUENCY_REFERENCE)/screens
SEED ?= 0
BIN := .venv/bin
GENERATOR := models/training/generator
RUNTIME := fluency/simulator/runtime
# Packages are compiled when first imported. Many containers forbid that, and each run of the command then takes a second longer.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint model reader notices combination bench speed browser simulator

# The sample has faulty pages on purpose, so exit code 1 is the right one.
demo: .venv/installed browser simulator
	$(BIN)/fluency run samples/project --out out/demo; test $$? -eq 1

test: .venv/installed-dev .venv/installed-train $(GENERATOR)/node_modules browser simulator
	npm run --prefix $(RUNTIME) --silent test
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev .venv/installed-train $(GENERATOR)/node_modules simulator
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --prefix $(GENERATOR) --silent lint
	npm run --prefix $(RUNTIME) --silent lint

# With these, glibc keeps the memory that each training step frees, and need not fault it in again.
model: export MALLOC_MMAP_THRESHOLD_ = 4000000000
model: export MALLOC_TRIM_THRESHOLD_ = 4000000000
model: .venv/installed-train $(GENERATOR)/node_modules browser simulator
	$(BIN)/python -m models.training "$(SCREENS)" --seed $(SEED)
	$(BIN)/python -m models.combination "$(SCREENS)"
	$(BIN)/python -m models.training.measure "$(SCREENS)"

reader: .venv/installed-train
	$(BIN)/python -m models.reader

notices: .venv/installed-train
	$(BIN)/python -m models.notices "$(FLUENCY_REFERENCE)" --seed $(SEED)
	$(BIN)/python -m models.combination "$(SCREENS)"
	$(BIN)/python -m models.notices.measure "$(FLUENCY_REFERENCE)"

combination: .venv/installed-train
	$(BIN)/python -m models.combination "$(SCREENS)"

bench: .venv/installed-bench browser simulator
	$(BIN)/python -m benchmarks "$(SCREENS)"

speed: .venv/installed-bench
	$(BIN)/python -m benchmarks "$(SCREENS)" --speed

browser: .venv/installed
	sh .ci/browser $(BIN)/python

# The bundle is made anew each time, since that takes a few seconds and a stale one would mislead.
simulator: $(RUNTIME)/node_modules/typescript
	npm run --prefix $(RUNTIME) --silent build

$(RUNTIME)/node_modules/typescript: $(RUNTIME)/package.json
	npm install --prefix $(RUNTIME) --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

$(GENERATOR)/node_modules: $(GENERATOR)/package.json
	npm install --prefix $(GENERATOR) --no-audit --no-fund --loglevel error
	touch $@

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable ".[$*]"
	touch $@
