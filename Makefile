# `make` builds build/ordo. The files under host/make/ add the other targets.

VERSION := 0.2.0
BUILD ?= build
LUA ?= lua5.4

CFLAGS ?= -O3 -g
PACKAGES := lua5.4 zlib minizip libedit expat sqlite3 yajl
# Looked up at first use, since `make deps` may yet have to install them.
package_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
# Fused multiply-adds would make results depend on the instruction set.
C_DIALECT = -std=c11 -D_GNU_SOURCE -DORDO_VERSION='"$(VERSION)"' -ffp-contract=off -Ihost \
	$(package_flags)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
COMPILE = $(shell command -v ccache) $(CC) $(C_DIALECT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

# Every library but the C library is linked in, so that the executable can be copied elsewhere.
static = $(patsubst %,-l:lib%.a,$(1))
LIBRARY_LIBS := $(call static,minizip expat yajl_s z) -lm -pthread
HOST_LIBS := $(call static,$(addprefix lua5.4-,lpeg expat cjson filesystem) lua5.4 sqlite3 \
	edit tinfo bsd md) -ldl
# A C module that a script loads finds the Lua API in the executable, and nothing else.
EXPORTS := -rdynamic -Wl,--version-script=host/make/exports.map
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
EXECUTABLE_PARTS := $(call objects,$(HOST_SOURCES)) $(BUILD)/embedded.o $(BUILD)/libordo.a

.PHONY: all run clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/ordo

$(BUILD)/ordo: $(EXECUTABLE_PARTS) host/make/exports.map
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(EXECUTABLE_PARTS) $(EXPORTS) $(HOST_LIBS) $(LIBRARY_LIBS)

$(BUILD)/libordo.a: $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/manifest
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/obj/%.o: %.c | installed
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# The version is compiled into this one file.
$(call objects,host/bindings/host.c): Makefile

# Rewritten only when a file comes or goes, which no time stamp would show.
$(BUILD)/manifest: FORCE
	@mkdir -p $(@D)
	@echo $(LIBRARY_SOURCES) $(EMBEDDED) $(BINDINGS) > $@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/embedded.c: host/make/embed.lua $(EMBEDDED) $(BUILD)/manifest | installed
	@$(LUA) host/make/embed.lua $(BINDINGS) -- $(EMBEDDED) > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c host/embedded.h
	@$(COMPILE) -Wno-overlength-strings -c -o $@ $<

# Replicates both papers into results/, and prints their main claims beside Ordo's figures.
run: | installed
	@$(MAKE) $(ON_ALL_CORES) all
	$(BUILD)/ordo scripts/qtep.lua --out results/qtep > /dev/null
	$(BUILD)/ordo scripts/real_faults.lua --out results/real-faults > /dev/null
	@$(BUILD)/ordo scripts/main_claims.lua results

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard host/make/*.mk))
-include $(call files,$(BUILD)/obj,-name '*.d')
