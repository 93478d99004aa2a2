# make strength [GAME=rps] [SAMPLE=0.1] [SEED=2] [DATA=folder]: see docs/champions.md.
.PHONY: strength

strength: all $(BUILD)/bench/sparring
	@$(PYTHON) tests/bench/strength.py --bin $(BUILD)/bin $(addprefix --game ,$(GAME)) \
	    $(addprefix --sample ,$(SAMPLE)) $(addprefix --seed ,$(SEED)) $(if $(DATA),--data '$(DATA)')

$(BUILD)/bench/sparring: $(call objects,$(call sources,tests/bench/sparring)) $(BUILD)/lib/common.a
	@$(LINK)

# make sheep-balance [SET='regrow=60 map=commons']: see docs/rules.md.
.PHONY: sheep-balance

sheep-balance: $(BUILD)/bench/sheep_balance
	@$< $(SET)

$(BUILD)/bench/sheep_balance: $(call objects,tests/bench/sheep_balance.c) $(ARCHIVES)
	@$(LINK)
