# `make deps` installs the Debian packages that building, running and testing need.

# The static libraries that are linked into the executable.
LINKED_PACKAGES := liblua5.4-dev lua-lpeg-dev lua-expat-dev lua-cjson-dev lua-filesystem-dev \
	zlib1g-dev libminizip-dev libexpat1-dev libyajl-dev libsqlite3-dev libedit-dev libncurses-dev \
	libbsd-dev libmd-dev
BUILD_PACKAGES := gcc libc6-dev pkg-config lua5.4 lua-argparse libasm-java libxxhash-dev \
	$(LINKED_PACKAGES)
RUN_PACKAGES := git gnuplot-nox hdf5-tools
TEST_PACKAGES := libcmocka-dev lua-busted tmux

.PHONY: deps installed

deps:
	@sh host/make/install-missing.sh $(BUILD_PACKAGES) $(RUN_PACKAGES) $(TEST_PACKAGES)

# Lets `make -j deps run` finish installing before it compiles.
installed: $(filter deps,$(MAKECMDGOALS))

$(LUA_SHARE)/argparse.lua $(LUA_SHARE)/re.lua $(ASM_JAR): | installed
	@test -f $@ || { echo "$@ is missing: run 'make deps'" >&2; exit 1; }
