# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS; `make fuzz/NAME` runs one.
# `make test-fuzz` only replays the inputs kept under tests/fuzz/inputs/NAME.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link
# A limit on memory makes allocations fail as they would for users, where it would end the run.
FUZZ_RUN := ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=512

.PHONY: fuzz test-fuzz fuzz-programs

fuzz: $(addprefix fuzz/,$(FUZZ_TARGETS))

fuzz-programs:
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
		$(FUZZ_TARGETS:%=$(FUZZ_BUILD)/%_fuzz)

fuzz/%: fuzz-programs
	@mkdir -p $(FUZZ_BUILD)/found/$*
	$(FUZZ_RUN) $(FUZZ_BUILD)/$*_fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=30 -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/found/$* \
		tests/fuzz/inputs/$*

test-fuzz: fuzz-programs
	@for name in $(FUZZ_TARGETS); do \
		$(FUZZ_RUN) $(FUZZ_BUILD)/$${name}_fuzz -runs=0 -verbosity=0 tests/fuzz/inputs/$$name || exit 1; \
	done

$(BUILD)/%_fuzz: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/libordo.a
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(HOST_LIBS) $(LIBRARY_LIBS)

$(BUILD)/value_fuzz: $(BUILD)/obj/tests/fuzz/value_fuzz.o $(call objects,host/bindings/value.c \
		$(wildcard host/bindings/support/*.c)) $(BUILD)/libordo.a
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(HOST_LIBS) $(LIBRARY_LIBS)

$(BUILD)/reports_fuzz: $(BUILD)/obj/tests/fuzz/reports_fuzz.o $(call objects,$(patsubst \
		%,host/bindings/%.c,json matrix name_lists stream xml) \
		$(wildcard host/bindings/support/*.c)) $(BUILD)/libordo.a
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(HOST_LIBS) $(LIBRARY_LIBS)
