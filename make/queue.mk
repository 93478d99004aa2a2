# make bench-queue: see docs/many-machines.md.
.PHONY: bench-queue

bench-queue: all
	@PYTHONPATH=tests/e2e $(PYTHON) tests/bench/queue_cost.py --bin $(BUILD)/bin
