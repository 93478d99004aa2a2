# install and uninstall (PREFIX, DESTDIR), dist and deb: see docs/install.md.
PREFIX ?= /usr/local
PACKAGE_OUT ?= $(BUILD)

# One list serves install and uninstall: SOURCE:PLACE, with the place under the prefix.
# Uninstalling goes file by file, as with PREFIX=~/.local the user's store is in share/parlor too.
PROGRAM_NAMES := $(notdir $(PROGRAMS))
copied_to = $(foreach file,$(3),$(file):$(2)/$(patsubst $(1)%,%,$(file)))
COPIED = $(call copied_to,proto/,share/parlor/proto,$(PROTOS)) \
    $(call copied_to,bot/,share/parlor,$(wildcard bot/starters/*.*)) \
    /usr/share/doc/libjs-codemirror/copyright:share/doc/parlor/codemirror-copyright \
    $(call copied_to,,share/doc/parlor,$(wildcard README.md) $(shell find docs -type f))
MANUALS := share/man/man6
COMPLETIONS := share/bash-completion/completions
UNITS := lib/systemd/system
UNIT_NAMES := $(notdir $(wildcard packaging/*.service))

.PHONY: install uninstall dist deb

# In the environment, these stay one word whatever they hold.
install uninstall: export TO = $(DESTDIR)$(PREFIX)
install: export UNIT_PREFIX = $(PREFIX)

install: all
	@install -D -t "$$TO/bin" $(PROGRAMS)
	@set -e; for pair in $(COPIED); do install -D -m 644 "$${pair%:*}" "$$TO/$${pair#*:}"; done
	@set -e; umask 022; \
	mkdir -p "$$TO/$(MANUALS)" "$$TO/$(COMPLETIONS)" "$$TO/$(UNITS)"; \
	for name in $(PROGRAM_NAMES); do \
	    $(BUILD)/bin/$$name --print-manual >"$$TO/$(MANUALS)/$$name.6"; \
	    $(BUILD)/bin/$$name --print-completion >"$$TO/$(COMPLETIONS)/$$name"; \
	done; \
	for name in $(UNIT_NAMES); do \
	    sed "s|@PREFIX@|$$UNIT_PREFIX|" packaging/$$name >"$$TO/$(UNITS)/$$name"; \
	done
	@echo "Installed in $$TO."

uninstall:
	@set -e; for pair in $(COPIED); do rm -f "$$TO/$${pair#*:}"; done
	@set -e; for name in $(PROGRAM_NAMES); do \
	    rm -f "$$TO/bin/$$name" "$$TO/$(MANUALS)/$$name.6" "$$TO/$(COMPLETIONS)/$$name"; \
	done
	@set -e; for name in $(UNIT_NAMES); do rm -f "$$TO/$(UNITS)/$$name"; done
	@for folder in "$$TO/share/parlor" "$$TO/share/doc/parlor"; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; \
	done
	@echo "Removed from $$TO."

dist:
	@mkdir -p $(PACKAGE_OUT)
	git archive --prefix=parlor-$(VERSION)/ -o $(PACKAGE_OUT)/parlor-$(VERSION).tar.gz HEAD

deb:
	@scripts/packages install build deb
	@$(MAKE) -j$(JOBS) all
	@rm -rf $(PACKAGE_OUT)/deb
	@$(MAKE) install PREFIX=/usr DESTDIR=$(PACKAGE_OUT)/deb/root
	@packaging/build-deb $(PACKAGE_OUT)/deb $(VERSION) $(PACKAGE_OUT)
