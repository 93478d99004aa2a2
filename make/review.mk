# make bench-review [DATA=folder]: see docs/review.md.
.PHONY: bench-review

bench-review: $(BUILD)/bench/review_quality
	@$< $(if $(DATA),'$(DATA)')

$(BUILD)/bench/review_quality: $(call objects,tests/bench/review_quality.c tests/unit/recorded_match.c) \
    $(BUILD)/lib/bot.a $(BUILD)/lib/common.a
	@$(LINK)
