# make bench [PART=throughput] [RUNS=5]: see docs/performance.md.
.PHONY: bench

bench: all $(BUILD)/bench/load $(BUILD)/bench/relay
	@$(PYTHON) tests/bench/speed/speed.py $(BUILD) $(addprefix --part ,$(PART)) \
	    $(addprefix --runs ,$(RUNS))

$(BUILD)/bench/load: $(call objects,$(call sources,tests/bench/speed/load)) $(BUILD)/lib/common.a
	@$(LINK)

$(BUILD)/bench/relay: $(call objects,tests/bench/speed/relay.c)
	@$(LINK)
