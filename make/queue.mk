# make bench-queue: see docs/performance.md.
.PHONY: bench-queue

bench-queue: all
	@PYTHONPATH=tests/e2e $(PYTHON) tests/bench/queue_cost.py --bin $(BUILD)/bin
