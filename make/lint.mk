# Formatter, linters and type checker. `make tidy/server/main.c` lints one file.
C_FILES := $(sort $(shell find common server client bot tests -name node_modules -prune \
    -o -name '*.[ch]' -print 2>/dev/null))
PYTHON_SOURCES := $(sort $(shell find common client bot scripts -name '*.py' 2>/dev/null))

.PHONY: lint format lint-format lint-layers lint-python

lint: lint-format lint-layers lint-python $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-layers:
	@$(PYTHON) scripts/check_layers.py .

lint-python:
	@$(PYTHON) -m flake8
	@$(if $(PYTHON_SOURCES),$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES))

tidy/%: % $(GENERATED) $(GAME_LIST)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
