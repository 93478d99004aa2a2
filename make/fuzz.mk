# `make fuzz` runs each of tests/fuzz/fuzz_*.c for FUZZ_SECONDS; `make fuzz-server` runs one.
FUZZ_SECONDS ?= 600
FUZZ_BUILD ?= $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_CFLAGS ?= -O1 -gline-tables-only
FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))

.PHONY: fuzz fuzz-build fuzzers

fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS))

fuzz-build:
	@scripts/packages install build fuzz
	@$(MAKE) -j$(JOBS) fuzzers BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' WARNINGS= \
	    CFLAGS='$(FUZZ_CFLAGS) $(SANITIZERS) -fsanitize=fuzzer-no-link'

# To start from: long inputs reach deep at once, where libFuzzer would grow them slowly.
$(FUZZ_BUILD)/noise:
	@mkdir -p $@
	@seq 10000 | gzip -n | split -b 500 - $@/

# What a run learns stays in its corpus for the next. A finding is saved beside it.
fuzz-map: FUZZ_OPTIONS = -dict=tests/fuzz/map.words common/games/sheep/maps
fuzz-%: fuzz-build $(FUZZ_BUILD)/noise
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	@echo "fuzz $* for $(FUZZ_SECONDS) s"
	@G_SLICE=always-malloc $(FUZZ_BUILD)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=60 \
	    -len_control=0 $(FUZZ_FLAGS) -close_fd_mask=2 -artifact_prefix=$(FUZZ_BUILD)/$*- \
	    $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/noise $(FUZZ_OPTIONS) \
	    2>$(FUZZ_BUILD)/$*.log || \
	    { tail -n 80 $(FUZZ_BUILD)/$*.log; exit 1; }
	@grep DONE $(FUZZ_BUILD)/$*.log

fuzzers: $(addprefix $(BUILD)/fuzz_,$(FUZZ_TARGETS))

# The bots without the arena.
$(BUILD)/lib/player.a: $(filter-out $(BUILD)/obj/bot/arena/%,$(call parts,bot))
$(BUILD)/lib/player.a:
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) qcsT $@ $^

fuzz_parts = $(call objects,$(patsubst %,tests/fuzz/%.c,$(1)))
$(BUILD)/fuzz_server: $(call fuzz_parts,guest heard) $(BUILD)/lib/server.a
$(BUILD)/fuzz_client: $(call fuzz_parts,impostor heard terminal) $(BUILD)/lib/client.a \
    $(BUILD)/lib/player.a
$(BUILD)/fuzz_client: PRETENDED = connect sendto child_start input_password
$(BUILD)/fuzz_hand_ins: $(BUILD)/lib/bot.a
$(BUILD)/fuzz_gateway: $(BUILD)/lib/client.a $(BUILD)/lib/server.a
$(BUILD)/fuzz_gateway: PRETENDED = connect address_peer_is_loopback game_list_load \
    child_find_program
$(BUILD)/fuzz_replay: $(BUILD)/lib/client.a
$(BUILD)/fuzz_answers: PRETENDED = $(addprefix child_,start free id ask_to_stop input output errors \
    close_input) process_tree_measure

$(BUILD)/fuzz_%: $(call fuzz_parts,fuzz_% choices distort sample world) $(BUILD)/lib/common.a
	@echo "link $@"
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(PRETENDED:%=-Wl,--wrap=%) -o $@ \
	    -Wl,--start-group $^ -Wl,--end-group $(LDLIBS)
