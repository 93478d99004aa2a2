# Pictures of the real client, for the README and docs/playing.md.
.PHONY: screens

screens: all
	@scripts/packages check test
	@PARLOR_BIN=$(abspath $(BUILD))/bin $(PYTHON) tests/e2e/screens.py docs/screens

# The client's tests leave out the server, whose names for the same things would clash.
$(BUILD)/tests/test_screen_%: $(BUILD)/obj/tests/unit/test_screen_%.o $(BUILD)/lib/client.a \
    $(BUILD)/lib/common.a
	@$(LINK) -lcmocka
