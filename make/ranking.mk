# make bench-coverage [DEALS=500], and make bench-standings: see docs/statistics.md.
.PHONY: bench-coverage bench-standings

bench-coverage: all $(BUILD)/bench/coverage
	@PATH="$(abspath $(BUILD)/bin):$$PATH" $(BUILD)/bench/coverage $(DEALS)

bench-standings: $(BUILD)/bench/standings_cost
	@$<

$(BUILD)/bench/coverage: $(call objects,tests/bench/ranking/coverage.c) $(BUILD)/lib/bot.a \
    $(BUILD)/lib/common.a
	@$(LINK)

$(BUILD)/bench/standings_cost: $(call objects,tests/bench/ranking/standings_cost.c) \
    $(BUILD)/lib/common.a
	@$(LINK)
