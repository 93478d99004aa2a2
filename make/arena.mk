# make bench-competition [PART=floor|match|competition] [ENTRANTS=200] [MATCH_GAMES=20000] [MAPS=folder]
# [FLOOR_MAP=file]: see docs/performance.md.
.PHONY: bench-competition

bench-competition: all
	@$(PYTHON) tests/bench/competition.py --bin $(BUILD)/bin $(addprefix --entrants ,$(ENTRANTS)) \
	    $(addprefix --match-games ,$(MATCH_GAMES)) $(addprefix --part ,$(PART)) \
	    $(if $(MAPS),--maps '$(MAPS)') $(if $(FLOOR_MAP),--floor-map '$(FLOOR_MAP)')
