# `make deps` installs the Debian packages that building, running and testing need.

DEBIAN_PACKAGES := gcc libc6-dev pkg-config lua5.4 liblua5.4-dev lua-lpeg-dev lua-expat-dev \
	lua-cjson-dev lua-filesystem-dev lua-argparse zlib1g-dev libminizip-dev libedit-dev \
	libexpat1-dev libsqlite3-dev libyajl-dev libxxhash-dev \
	gnuplot-nox hdf5-tools unzip libcmocka-dev \
	libasm-java lua-busted tmux

.PHONY: deps installed

deps:
	@sh host/make/install-missing.sh $(DEBIAN_PACKAGES)

# Lets `make -j deps run` finish installing before it compiles.
installed: $(filter deps,$(MAKECMDGOALS))

$(LUA_SHARE)/argparse.lua $(LUA_SHARE)/re.lua $(ASM_JAR): | installed
	@test -f $@ || { echo "$@ is missing: run 'make deps'" >&2; exit 1; }
