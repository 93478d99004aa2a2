# make bench-web [STREAMS=200] [TICKS=150], and the docs' pictures of pages: see docs/browser.md.
WEB_PYTHON = PARLOR_BIN=$(abspath $(BUILD))/bin PYTHONPATH=tests/e2e $(PYTHON)

.PHONY: bench-web screens-web

bench-web: all
	@$(WEB_PYTHON) tests/bench/web.py $(addprefix --streams ,$(STREAMS)) \
	    $(addprefix --ticks ,$(TICKS))

screens-web: all
	@$(WEB_PYTHON) tests/screens/web.py docs/screens
	@$(WEB_PYTHON) tests/screens/league_pages.py docs/screens
