# `make dist` writes an archive and a wheel for this processor to build/dist. Where the cross
# compiler is installed it also writes those for aarch64 to build/dist/aarch64.
# `make dist-aarch64` installs that compiler, and writes only those.

OLDEST_GLIBC := 2.28
NATIVE := $(shell uname -m)
DIST := $(BUILD)/dist
PACKAGING := $(abspath $(BUILD))/packaging
PACKAGING_TOOLS := auditwheel==6.8.2 hatchling==1.33.0 patchelf==0.19.3.0 ziglang==0.14.1
CROSS_COMPILER := aarch64-linux-gnu-gcc
ARM_ROOT := $(PACKAGING)/arm64/root
ARM_LIBRARIES := $(ARM_ROOT)/usr/lib/aarch64-linux-gnu

# The build for aarch64 sets these two.
PROCESSOR := $(NATIVE)
LIBRARY_FOLDER := /usr/lib/$(PROCESSOR)-linux-gnu

.PHONY: dist dist-native dist-aarch64

dist: dist-native
ifeq ($(NATIVE),x86_64)
	@if command -v $(CROSS_COMPILER) > /dev/null; then $(MAKE) --no-print-directory dist-aarch64; fi
endif

dist-native: $(PACKAGING)/venv/ready
	@$(MAKE) $(ON_ALL_CORES) all $(BUILD)/ordo-portable
	$(call package,$(BUILD)/ordo-portable,$(NATIVE),$(DIST))

dist-aarch64: $(PACKAGING)/venv/ready $(ARM_ROOT)/ready
	@sh host/make/install-missing.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	@$(MAKE) $(ON_ALL_CORES) $(BUILD)/aarch64/ordo-portable BUILD=$(BUILD)/aarch64 \
		PACKAGING=$(PACKAGING) PROCESSOR=aarch64 LIBRARY_FOLDER=$(ARM_LIBRARIES) \
		CC=$(CROSS_COMPILER) CPPFLAGS='-isystem $(ARM_ROOT)/usr/include/aarch64-linux-gnu'
	$(call package,$(BUILD)/aarch64/ordo-portable,aarch64,$(DIST)/aarch64)

# The same objects as the ordinary executable, linked against an older C library than this
# machine's. Zig is here because it knows the headers and symbols of every version of that library.
$(BUILD)/ordo-portable: $(EXECUTABLE_PARTS) host/make/newer_glibc.c host/make/exports.map
	@echo "LD $@"
	@ZIG_GLOBAL_CACHE_DIR=$(PACKAGING)/zig ZIG_LOCAL_CACHE_DIR=$(PACKAGING)/zig \
		$(PACKAGING)/venv/bin/python -m ziglang cc -target $(PROCESSOR)-linux-gnu.$(OLDEST_GLIBC) \
		-s -pie -o $@ $(EXECUTABLE_PARTS) host/make/newer_glibc.c $(EXPORTS) \
		$(patsubst -l:%,$(LIBRARY_FOLDER)/%,$(HOST_LIBS) $(LIBRARY_LIBS)) \
		$(shell $(CC) -print-libgcc-file-name)

# Takes an executable, its processor and the folder to write to.
package = @PATH="$(PACKAGING)/venv/bin:$$PATH" MAKEFLAGS= BUILD=$(BUILD) \
	sh host/make/package.sh $(VERSION) $(OLDEST_GLIBC) $(1) $(2) $(3)

$(PACKAGING)/venv/ready: host/make/dist.mk | installed
	@python3 -c 'import ensurepip' 2> /dev/null || sh host/make/install-missing.sh python3-venv
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check $(PACKAGING_TOOLS)
	@touch $@

$(ARM_ROOT)/ready: host/make/deps.mk
	sh host/make/unpack-foreign.sh arm64 $(PACKAGING)/arm64 $(LINKED_PACKAGES)
	@touch $@
