# `make install`, `make uninstall` and `make deb`. The executable finds share/ordo beside its bin.

PREFIX ?= /usr/local
# What to install. `make dist` and the wheel choose another executable and fewer corpora.
EXECUTABLE ?= $(BUILD)/ordo
ALL_CORPORA := $(notdir $(patsubst %/,%,$(wildcard corpora/*/)))
CORPORA ?= $(ALL_CORPORA)

ROOT := $(DESTDIR)$(PREFIX)
SHARE := $(ROOT)/share/ordo
MAN_PAGE := $(ROOT)/share/man/man1/ordo.1
BASH_COMPLETION := $(ROOT)/share/bash-completion/completions/ordo
ZSH_COMPLETION := $(ROOT)/share/zsh/site-functions/_ordo
FISH_COMPLETION := $(ROOT)/share/fish/vendor_completions.d/ordo.fish
# The Debian packages whose code is linked in, and whose notices must go with the executable.
BUILT_IN := $(LINKED_PACKAGES) libxxhash-dev lua-argparse libasm-java
STAGE := $(abspath $(BUILD))/deb

install_completion = install -D -m 644 /dev/null "$(2)" && $(BUILD)/ordo completion $(1) > "$(2)"

.PHONY: install uninstall deb reference

install: $(BUILD)/ordo
	install -D $(EXECUTABLE) "$(ROOT)/bin/ordo"
	install -D -m 644 docs/ordo.1 "$(MAN_PAGE)"
	$(call install_completion,bash,$(BASH_COMPLETION))
	$(call install_completion,zsh,$(ZSH_COMPLETION))
	$(call install_completion,fish,$(FISH_COMPLETION))
	rm -rf "$(SHARE)"
	mkdir -p "$(SHARE)/corpora"
	cp -R scripts docs README.md "$(SHARE)"
	cp -R $(addprefix corpora/,$(CORPORA)) "$(SHARE)/corpora"
	printf '%s\n' $(filter-out $(CORPORA),$(ALL_CORPORA)) > "$(SHARE)/corpora/left-out.txt"
	find "$(SHARE)" -name __pycache__ -prune -exec rm -r {} +
	cp -R lua "$(SHARE)/annotations"
	for package in $(BUILT_IN); do \
		install -D -m 644 /usr/share/doc/$$package/copyright "$(SHARE)/licences/$${package%-dev}" || exit; \
	done
	chmod -R u=rwX,go=rX "$(SHARE)"

uninstall:
	rm -rf "$(ROOT)/bin/ordo" "$(MAN_PAGE)" "$(SHARE)" "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)" \
		"$(FISH_COMPLETION)"

# dpkg-shlibdeps reads the executable's true dependencies. It insists on a debian/control.
deb: $(BUILD)/ordo
	@sh host/make/install-missing.sh dpkg-dev
	rm -rf "$(STAGE)"
	$(MAKE) install DESTDIR="$(STAGE)/root" PREFIX=/usr
	strip "$(STAGE)/root/usr/bin/ordo"
	gzip -9n "$(STAGE)/root/usr/share/man/man1/ordo.1"
	install -D -m 644 docs/licences.md "$(STAGE)/root/usr/share/doc/ordo/copyright"
	install -D -m 644 host/make/debian.control "$(STAGE)/debian/control"
	printf 'ordo ($(VERSION)) unstable; urgency=low\n\n  * Built from source.\n\n -- %s  %s\n' \
		"$$(sed -n 's/^Maintainer: //p' host/make/debian.control)" "$$(date -R)" \
		> "$(STAGE)/debian/changelog"
	install -d -m 755 "$(STAGE)/root/DEBIAN"
	cd "$(STAGE)" && dpkg-shlibdeps root/usr/bin/ordo && dpkg-gencontrol -Proot
	dpkg-deb --root-owner-group --build "$(STAGE)/root" $(BUILD)

reference: $(BUILD)/ordo
	$(BUILD)/ordo -e 'io.write(require "ordo.help.reference" ())' > docs/reference.md
