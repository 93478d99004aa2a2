# make bench-league [STUDENTS=300]: see docs/performance.md.
.PHONY: bench-league

bench-league: all
	@PARLOR_BIN=$(abspath $(BUILD))/bin PYTHONPATH=tests/e2e $(PYTHON) tests/bench/league_load.py \
	    $(addprefix --students ,$(STUDENTS))
