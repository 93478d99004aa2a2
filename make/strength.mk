# make strength [GAME=rps] [SAMPLE=0.1] [SEED=2] [DATA=folder]: see docs/champions.md.
.PHONY: strength

strength: all $(BUILD)/bench/sparring
	@$(PYTHON) tests/bench/strength.py --bin $(BUILD)/bin $(addprefix --game ,$(GAME)) \
	    $(addprefix --sample ,$(SAMPLE)) $(addprefix --seed ,$(SEED)) $(if $(DATA),--data '$(DATA)')

$(BUILD)/bench/sparring: $(call objects,$(call sources,tests/bench/sparring)) $(BUILD)/lib/common.a
	@$(LINK)
