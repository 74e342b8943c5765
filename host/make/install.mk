# `make install`, `make uninstall` and `make deb`. The executable finds share/ordo beside its bin.

PREFIX ?= /usr/local
SHARE := $(DESTDIR)$(PREFIX)/share/ordo
MAN_PAGE := $(DESTDIR)$(PREFIX)/share/man/man1/ordo.1
# The Debian packages whose code is linked in, and whose notices must go with the executable.
BUILT_IN := liblua5.4-dev lua-lpeg-dev lua-expat-dev lua-cjson-dev lua-filesystem-dev lua-argparse \
	libasm-java
STAGE := $(abspath $(BUILD))/deb

.PHONY: install uninstall deb reference

install: $(BUILD)/ordo
	install -D $(BUILD)/ordo "$(DESTDIR)$(PREFIX)/bin/ordo"
	install -D -m 644 docs/ordo.1 "$(MAN_PAGE)"
	rm -rf "$(SHARE)"
	mkdir -p "$(SHARE)"
	cp -R scripts corpora docs README.md "$(SHARE)"
	cp -R lua "$(SHARE)/annotations"
	for package in $(BUILT_IN); do \
		install -D -m 644 /usr/share/doc/$$package/copyright "$(SHARE)/licences/$${package%-dev}" || exit; \
	done
	chmod -R u=rwX,go=rX "$(SHARE)"

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/bin/ordo" "$(MAN_PAGE)" "$(SHARE)"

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
