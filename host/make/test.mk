# `make test` runs the C tests and the quick Lua specs. `make test-slow` runs the other specs: those
# tagged #tools, which drive Maven, pytest and the like, and those tagged #slow.
# SPECS picks spec files or folders, and BUSTED passes flags:
#     make test-lua SPECS=tests/lua/order_spec.lua BUSTED=--filter=ties

C_TESTS := $(patsubst tests/c/%.c,$(BUILD)/tests/%,$(wildcard tests/c/*_test.c))
TEST_SUPPORT := $(call objects,$(wildcard tests/c/support/*.c))
SPECS ?= tests/lua
SPEC_FILES := $(filter %.lua,$(SPECS)) $(call files,$(filter-out %.lua,$(SPECS)),-name '*_spec.lua')
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED := BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)'
# Each spec file is a job. A failure stops no other job, so that one run shows them all.
EACH_TEST = $(ON_ALL_CORES) --keep-going --output-sync=target

.PHONY: test test-slow test-c test-lua test-programs sanitize sanitized-programs

test: | installed
	@$(MAKE) $(ON_ALL_CORES) test-programs
	@$(MAKE) $(EACH_TEST) BUSTED='--exclude-tags=tools,slow $(BUSTED)' test-lua test-c
	@echo "No test failed. 'make test-slow' runs the slow specs, and those that drive other tools."

test-slow: | installed
	@$(MAKE) $(ON_ALL_CORES) all
	@$(MAKE) $(EACH_TEST) BUSTED='--tags=tools,slow $(BUSTED)' test-lua

sanitize: sanitized-programs
	@$(MAKE) $(EACH_TEST) $(SANITIZED) BUSTED='--exclude-tags=unsanitized $(BUSTED)' \
		test-lua test-c

test-lua: $(addprefix run-spec/,$(SPEC_FILES))

test-c: $(addprefix run-test/,$(C_TESTS))

# A spec that runs make is not to inherit this make's flags.
run-spec/%: $(BUILD)/ordo FORCE
	@MAKEFLAGS= $(BUILD)/ordo tests/lua/run.lua --lazy $(BUSTED) $*

# cmocka prints two lines a test, which matter only when one fails.
run-test/%: % FORCE
	@if output=$$($< 2>&1); then echo "$<: $$(echo "$$output" | grep -c ' OK ]') passed"; \
		else echo "$$output"; exit 1; fi

test-programs: $(BUILD)/ordo $(C_TESTS)

sanitized-programs:
	@$(MAKE) $(ON_ALL_CORES) $(SANITIZED) test-programs

$(BUILD)/tests/%: $(BUILD)/obj/tests/c/%.o $(TEST_SUPPORT) $(BUILD)/libordo.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARY_LIBS)
