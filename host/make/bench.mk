# `make bench` times Ordo beside its baselines. ROWS picks rows: make bench ROWS='additional sweep'

BENCH := $(BUILD)/bench
BENCH_SOURCES := $(wildcard scripts/bench/native/*.c)
BENCH_PYTHON := $(BENCH)/venv/bin/python
BENCH_PEERS := submodlib-py==0.0.3 numba scipy
# Only two rows compare with Python, and they say so if its packages cannot be installed.
BENCH_WANTS_PYTHON := $(if $(ROWS),$(filter submodlib examples,$(ROWS)),all)

.PHONY: bench

bench: $(BUILD)/ordo $(BENCH)/bench_native.so $(if $(BENCH_WANTS_PYTHON),$(BENCH)/venv/ready)
	@$(BUILD)/ordo scripts/bench/run.lua --native $(BENCH) --python $(BENCH_PYTHON) \
		$(BENCH_FLAGS) $(ROWS)

$(BENCH)/bench_native.so: $(BENCH_SOURCES) $(wildcard scripts/bench/native/*.h) | installed
	@mkdir -p $(@D)
	$(CC) $(C_DIALECT) $(WARNINGS) -O3 -march=native -shared -fPIC -o $@ $(BENCH_SOURCES) -lz -lm

$(BENCH)/venv/ready: host/make/bench.mk
	-python3 -m venv $(@D) && $(BENCH_PYTHON) -m pip install --quiet $(BENCH_PEERS) && touch $@
