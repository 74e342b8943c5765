# `make test` runs the C tests, then the Lua specs inside the executable.
# SPECS picks spec files and BUSTED passes flags: make test-lua SPECS=tests/lua/order_spec.lua

C_TESTS := $(patsubst tests/c/%.c,$(BUILD)/tests/%,$(wildcard tests/c/*_test.c))
TEST_SUPPORT := $(call objects,$(wildcard tests/c/support/*.c))
SPECS ?= tests/lua
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED := BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)'

.PHONY: test test-c test-lua test-specs test-tools test-programs sanitize sanitized-programs

test: test-lua test-c

test-c: $(C_TESTS)
	@for program in $^; do $$program || exit 1; done

# The specs that drive other tools are a job of their own, so that `make -j` can overlap the two.
test-lua: test-specs test-tools

test-specs: $(BUILD)/ordo
	$(BUILD)/ordo tests/lua/run.lua --lazy --exclude-tags=tools $(BUSTED) $(SPECS)

test-tools: $(BUILD)/ordo
	$(BUILD)/ordo tests/lua/run.lua --lazy --tags=tools $(BUSTED) $(SPECS)

test-programs: $(BUILD)/ordo $(C_TESTS)

sanitize:
	$(MAKE) $(SANITIZED) BUSTED='--exclude-tags=unsanitized $(BUSTED)' test

sanitized-programs:
	$(MAKE) $(SANITIZED) test-programs

$(BUILD)/tests/%: $(BUILD)/obj/tests/c/%.o $(TEST_SUPPORT) $(BUILD)/libordo.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARY_LIBS)
