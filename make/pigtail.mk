# `make train-pigtail` trains the pigtail champion anew. Stopped, it goes on from its checkpoint.
PIGTAIL := bot/strategies/pigtail
PIGTAIL_ROUNDS ?= 3600
# The trainer runs where it is built, so it may use all that this processor has.
TRAINER_FLAGS ?= -O3 -march=native -ffp-contract=fast -fno-math-errno

# Fused multiply-adds round differently, and the champion must play alike on every machine.
$(BUILD)/obj/$(PIGTAIL)/%.o: SOURCE_FLAGS += -ffp-contract=off

.PHONY: train-pigtail

train-pigtail: $(BUILD)/tools/pigtail-trainer
	$< --rounds $(PIGTAIL_ROUNDS) $(BUILD)/pigtail.checkpoint $(PIGTAIL)/champion.weights

$(BUILD)/tools/pigtail-trainer: $(call sources,bot/trainer) $(PIGTAIL)/network.c \
    $(BUILD)/lib/common.a $(wildcard $(PIGTAIL)/*.h bot/trainer/*.h)
	@echo "link $@"
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(TRAINER_FLAGS) -o $@ $(filter-out %.h,$^) $(LDLIBS)
