# `make` builds build/ordo. The files under host/make/ add the other targets.

VERSION := 0.1.0
BUILD ?= build
LUA ?= lua5.4

CFLAGS ?= -O3 -g
PACKAGES := lua5.4 zlib minizip libedit expat sqlite3 yajl cmocka
# Looked up at first use, since `make deps` may yet have to install them.
package_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
# Fused multiply-adds would make results depend on the instruction set.
C_DIALECT = -std=c11 -D_GNU_SOURCE -DORDO_VERSION='"$(VERSION)"' -ffp-contract=off -Ihost \
	$(package_flags)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
COMPILE = $(shell command -v ccache) $(CC) $(C_DIALECT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

LIBRARY_LIBS := -lminizip -lexpat -lyajl -lz -lm -pthread
# Lua and its modules are linked in; -E lets modules that a script loads find the Lua API.
HOST_LIBS := $(foreach name,-lpeg -expat -cjson -filesystem,-l:liblua5.4$(name).a) \
	-l:liblua5.4.a -lsqlite3 -ledit -ldl -Wl,-E
LUA_SHARE ?= /usr/share/lua/5.4
ASM_JAR ?= /usr/share/java/asm.jar

# The flags of a sub-make that uses every core, unless the user has chosen a number of jobs.
ON_ALL_CORES = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

files = $(if $(wildcard $(1)),$(sort $(shell find $(wildcard $(1)) -type f $(2))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIBRARY_SOURCES := $(call files,host/engine host/io host/classfile,-name '*.c')
HOST_SOURCES := $(wildcard host/*.c host/bindings/*.c host/bindings/*/*.c)
EMBEDDED := $(call files,lua/ordo host/jvm host/python) $(LUA_SHARE)/argparse.lua $(LUA_SHARE)/re.lua \
	$(ASM_JAR)
BINDINGS := $(basename $(notdir $(wildcard host/bindings/*.c)))

.PHONY: all run clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/ordo

$(BUILD)/ordo: $(call objects,$(HOST_SOURCES)) $(BUILD)/embedded.o $(BUILD)/libordo.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(HOST_LIBS) $(LIBRARY_LIBS)

$(BUILD)/libordo.a: $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/manifest
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/obj/%.o: %.c | installed
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# Rewritten only when a file comes or goes, which no time stamp would show.
$(BUILD)/manifest: FORCE
	@mkdir -p $(@D)
	@echo $(LIBRARY_SOURCES) $(EMBEDDED) $(BINDINGS) > $@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/embedded.c: host/make/embed.lua $(EMBEDDED) $(BUILD)/manifest | installed
	@$(LUA) host/make/embed.lua $(BINDINGS) -- $(EMBEDDED) > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c host/embedded.h
	@$(COMPILE) -Wno-overlength-strings -c -o $@ $<

run: | installed
	@$(MAKE) $(ON_ALL_CORES) all
	$(BUILD)/ordo scripts/qtep.lua --out results/qtep

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard host/make/*.mk))
-include $(call files,$(BUILD)/obj,-name '*.d')
