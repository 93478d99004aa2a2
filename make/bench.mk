# make bench [PART=throughput] [RUNS=5]: see docs/performance.md.
.PHONY: bench

bench: all $(BUILD)/bench/load $(BUILD)/bench/relay
	@$(PYTHON) tests/bench/speed/speed.py $(BUILD) $(addprefix --part ,$(PART)) \
	    $(addprefix --runs ,$(RUNS))

$(BUILD)/bench/load: $(call objects,$(call sources,tests/bench/speed/load)) $(BUILD)/lib/common.a
	@$(LINK)

$(BUILD)/bench/relay: $(call objects,tests/bench/speed/relay.c)
	@$(LINK)

# make bench-tournament [BOTS=1000]: see docs/tournaments.md.
.PHONY: bench-tournament

bench-tournament: all
	@PARLOR_BIN=$(abspath $(BUILD))/bin PYTHONPATH=tests/e2e $(PYTHON) tests/bench/tournament.py \
	    $(addprefix --bots ,$(BOTS))
