# Pictures of the real client, for the README and docs/playing.md.
.PHONY: screens

screens: all
	@scripts/packages check test
	@PARLOR_BIN=$(abspath $(BUILD))/bin $(PYTHON) tests/e2e/screens.py docs/screens
