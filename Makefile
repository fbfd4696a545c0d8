PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
BENCHMARK := $(BIN)/genelore run --cores $(CORES) --snakefile benchmarks/Snakefile --configfile benchmarks/config.yaml

.PHONY: install install-esm run test lint reference benchmarks speed always

install: .venv/installed

.venv/installed: pyproject.toml envs/requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint envs/requirements.txt --editable '.[test]'
	touch $@

run: install
	$(BIN)/genelore run --cores $(CORES) --configfile config/config.yaml

test: install
	$(BIN)/python -m pytest --numprocesses 2

lint: install
	$(BIN)/python -m pip install --quiet --constraint envs/requirements.txt --editable '.[lint]'
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow benchmarks/Snakefile
	$(BIN)/snakemake --lint

# One benchmark study embeds proteins with ESM-2.
install-esm: install
	$(BIN)/python -m pip install --quiet --editable '.[esm]'

results/benchmarks/mixed_evidence.tsv: install-esm

# The tables are committed, so git can replace one without Snakemake noticing: hence the forcing.
benchmarks: install-esm
	$(BENCHMARK) benchmarks --forcerun benchmark_table
	$(BIN)/python -m benchmarks.reasons
	$(BIN)/python -m benchmarks.disease_reasons
	rm -rf results/work/new-genes
	$(BIN)/python -m benchmarks.new_genes
	rm -rf results/work/proteome-benchmark
	$(BIN)/python -m benchmarks.proteome

# Clus needs Java. `make speed PARTS="example readers"` measures only those parts.
# With EARLIER=CHECKOUT, whole runs are also timed beside those of that commit.
speed: install
	$(BIN)/python -m pip install --quiet --constraint envs/requirements.txt --editable '.[speed]'
	$(BIN)/python -m benchmarks.speed $(if $(PARTS),--parts $(PARTS)) $(if $(EARLIER),--earlier $(EARLIER))

results/benchmarks/%.tsv: install always
	$(BENCHMARK) $@ --force

reference: install
	$(BIN)/python -m genelore.config.reference
	$(BIN)/python -m benchmarks.doc_tables

# Needs Graphviz. The rules after a checkpoint show only once the example has run.
docs/images/rules.svg: run
	$(BIN)/genelore run --configfile config/config.yaml --rulegraph | dot -Tsvg > $@
