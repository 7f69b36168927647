# `make demo` and `make test` set up all that they need in .venv.
PYTHON ?= python3
CORPORA ?= corpora
# Where the spaCy model comes from: spacy or conda-forge. Empty tries both.
MODEL_FROM ?=
JOBS ?= 1
# For each half of the encoder in training: its frozen layers, and its trained ones.
THREADS ?= 1

BIN := .venv/bin
REPRODUCE = $(BIN)/python scripts/reproduce.py --corpora "$(CORPORA)" $(if $(ACE),--ace "$(ACE)")

.PHONY: demo test lint model data reproduce table1 table2 bench scoreboard
.PHONY: types groups speakers encoder libraries library-paper library-default library-accurate build/corpora
.DELETE_ON_ERROR:

demo: model
	$(BIN)/idgen resolve data/demo.txt
	$(BIN)/idgen resolve data/demo.txt -f resolved

# The tests find the corpora by themselves unless CORPORA names a folder that exists.
# A file stays in one process, to share its fixtures. Sorted by count, the few slow tests would come last.
test: .venv/dev-installed model
	$(if $(wildcard $(CORPORA)),CORPORA="$(CORPORA)") OMP_NUM_THREADS=1 \
		$(BIN)/pytest -n logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

data:
	$(PYTHON) scripts/fetch_corpora.py "$(CORPORA)"

reproduce: .venv/dev-installed model
	$(REPRODUCE)

table1 table2: table%: .venv/dev-installed model
	$(REPRODUCE) --table $*

bench: .venv/dev-installed model
	$(BIN)/idgen setup -c accurate
	$(BIN)/python scripts/bench.py --corpora "$(CORPORA)" $(if $(ONLY),--only $(ONLY))

scoreboard: .venv/dev-installed model
	$(if $(CONFIG),$(BIN)/idgen setup -c "$(CONFIG)")
	$(BIN)/idgen scoreboard --corpora "$(CORPORA)" $(if $(CONFIG),-c "$(CONFIG)") $(ONLY:%=--only %) -j $(JOBS)

# --- Set-up ---

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/dev-installed: pyproject.toml | .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[dev]"
	touch $@

model: .venv/installed
	$(BIN)/idgen setup $(if $(MODEL_FROM),--from $(MODEL_FROM))

# --- The packaged libraries ---

# GUM's other genres are for non-commercial use only.
GENRES := academic bio conversation court interview news speech textbook vlog voyage
WRITTEN := $(filter-out %/check.txt,$(sort $(wildcard data/written/*.txt)))
GENERAL := $(filter data/written/long-% data/written/short-%,$(WRITTEN))
MAIN_CORPUS := corpora/ontogum/train
MORE_CORPORA := written.jsonl targeted.jsonl corpora/gap/gap-development.tsv corpora/litbank/conll \
	corpora/tne/train.jsonl.gz
FIRST_PASSES := 4 2 3 1.5 0.8 0.6
SECOND_PASSES := 2.5 1 2 1.2 1.3 1
ROBERTA_REVISION := e2da8e2f811d1448a5b465c236feacd80ffbac7b

libraries: library-paper library-default library-accurate

library-paper: SOURCES := $(MAIN_CORPUS)
library-default library-accurate: SOURCES := $(MAIN_CORPUS) $(MORE_CORPORA) --raw
library-default library-accurate: build/written.jsonl build/targeted.jsonl
library-accurate: .venv/dev-installed
library-accurate: TUNED = $(if $(wildcard build/encoder.pkl),--set encoder.tuned=encoder.pkl)

library-paper library-default library-accurate: library-%: model build/corpora
	$(BIN)/idgen setup -c $*
	cd build && ../$(BIN)/idgen build-library $(SOURCES) -c $* $(TUNED) $(GENRES:%=--genre %) -j $(JOBS) -o $*.pkl
	mv build/$*.pkl idgen/libraries/$*.pkl

# The malloc settings keep glibc from handing every large array back to the system.
TRAIN_ENCODER = cd build && OMP_NUM_THREADS=$(THREADS) \
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 \
	../$(BIN)/idgen train-encoder $(MAIN_CORPUS) $(MORE_CORPORA) $(GENRES:%=--genre %) -j $(JOBS)

build/first-encoder.pkl: build/written.jsonl build/targeted.jsonl | .venv/dev-installed model build/corpora
	$(TRAIN_ENCODER) $(FIRST_PASSES:%=--passes %) --revision $(ROBERTA_REVISION) -o first-encoder.pkl

encoder: build/first-encoder.pkl
	$(TRAIN_ENCODER) $(SECOND_PASSES:%=--passes %) --start first-encoder.pkl --trained-layers 7 --set seed=14 -o encoder.pkl

# The last two learn from `default`'s chains, so they follow its library.
types groups speakers: %: .venv/dev-installed model
	$(BIN)/python scripts/train_$@.py --corpora "$(CORPORA)" $(GENRES:%=--genre %)

# A library records its corpora's paths. Through this link they are the same on every machine.
build/corpora:
	@test -d "$(CORPORA)" || { echo "$(CORPORA) is missing: run 'make data', or set CORPORA" >&2; exit 1; }
	mkdir -p build idgen/libraries
	ln -sfn "$$(cd "$(CORPORA)" && pwd)" $@

build/written.jsonl: $(GENERAL)
build/targeted.jsonl: $(filter-out $(GENERAL),$(WRITTEN))
build/%.jsonl: scripts/written_corpus.py | .venv/installed
	mkdir -p build
	PYTHONUTF8=1 $(BIN)/python scripts/written_corpus.py $(filter %.txt,$^) > $@
