# Formatter, linters and type checker. `make tidy/server/main.c` lints one file.
C_FILES := $(sort $(shell find common server client bot tests -name node_modules -prune \
    -o -name '*.[ch]' -print 2>/dev/null))
PYTHON_SOURCES := $(sort $(shell find common client bot scripts -name node_modules -prune \
    -o -name '*.py' -print 2>/dev/null))
JAVASCRIPT_CHECKERS := scripts/javascript/node_modules/.package-lock.json

.PHONY: lint format lint-format lint-layers lint-symbols lint-python lint-javascript javascript-checkers

lint: lint-format lint-layers lint-symbols lint-python lint-javascript \
    $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-layers:
	@$(PYTHON) scripts/check_layers.py .

lint-symbols: $(ARCHIVES)
	@$(PYTHON) scripts/check_symbols.py $^

lint-python:
	@$(PYTHON) -m flake8
	@$(if $(PYTHON_SOURCES),$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES))

lint-javascript: javascript-checkers
	@$(PYTHON) scripts/check_javascript.py

javascript-checkers: $(JAVASCRIPT_CHECKERS)

$(JAVASCRIPT_CHECKERS): scripts/javascript/package-lock.json
	@cd $(<D) && npm ci --no-audit --no-fund --prefer-offline --loglevel=error

tidy/%: % $(GENERATED) $(GAME_LIST)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
