# `make replications` runs the paper scripts in full, each into its own folder of results/.
# DATA holds defects4j-m, defects4j-mutants, defects4j-traces and clami.

DATA ?= ../shared/data

.PHONY: replications

replications: run
	$(BUILD)/ordo scripts/qtep.lua $(DATA)/defects4j-m --out results/qtep-defects4j
	$(BUILD)/ordo scripts/real_faults.lua $(DATA)/defects4j-m --out results/real-faults-defects4j
	$(BUILD)/ordo scripts/clami.lua $(DATA)/clami --out results/clami
