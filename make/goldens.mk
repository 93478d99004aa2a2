# Rewrites tests/golden/*.txt after a deliberate change to a game's rules or view.
.PHONY: goldens

goldens: $(BUILD)/tests/test_golden
	@$< --rewrite
