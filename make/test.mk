# Tests. Each tests/unit/test_*.c is a cmocka program; the other C files there serve them all.
UNIT_SOURCES := $(wildcard tests/unit/test_*.c)
UNIT_SUPPORT := $(call objects,$(filter-out $(UNIT_SOURCES),$(call sources,tests/unit)))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(UNIT_SOURCES))
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test test-programs test-unit test-e2e test-browsers test-sanitized fixtures

test:
	@scripts/packages install build test
	@$(MAKE) -j$(JOBS) test-programs
	@$(MAKE) test-unit test-e2e
	@$(if $(PARLOR_SANITIZED),,$(MAKE) -j$(JOBS) test-in-firefox test-in-webkit)

test-programs: all $(UNIT_TESTS)

test-unit: $(UNIT_TESTS) | all
	@set -e; for test in $^; do $$test; done

# The tests mostly wait on other processes, so there are more workers than cores.
test-e2e: all
	@PARLOR_BIN=$(abspath $(BUILD))/bin $(PYTHON) -m pytest -q -rs -n $$(($(JOBS) + 1)) tests/e2e

# The browser tests in which the engine matters. They skip if its driver is absent.
BROWSER_TESTS = $(patsubst %,tests/e2e/test_page_%.py,layout keys tabs)
test-in-%: all
	@PARLOR_BROWSER=$* PARLOR_BIN=$(abspath $(BUILD))/bin $(PYTHON) -m pytest -q -rs $(BROWSER_TESTS)

test-browsers: all
	@$(MAKE) -k -j$(JOBS) -O test-in-chromium test-in-firefox test-in-webkit BROWSER_TESTS=tests/e2e

test-sanitized:
	@G_SLICE=always-malloc PARLOR_SANITIZED=1 $(MAKE) test BUILD=$(BUILD)/sanitized \
	    CFLAGS='-O1 -g1 $(SANITIZERS)'

$(BUILD)/lib/unit.a: $(UNIT_SUPPORT)
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) qcsT $@ $^

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/lib/unit.a $(ARCHIVES)
	@$(LINK) -lcmocka

# Keeps what this version stores and says, which later ones must still open and answer.
fixtures: all
	@PARLOR_BIN=$(abspath $(BUILD))/bin $(PYTHON) tests/e2e/keep_release.py tests/fixtures/$(VERSION)
