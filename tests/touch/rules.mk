# TOUCH_ROUNDS=N gives the property test more seeds.
TOUCH_OUT := $(BUILD)/tests/touch

$(TOUCH_OUT)/bike.c $(TOUCH_OUT)/bike.h &: examples/bike/bike.morf examples/bike/parts.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)
	@touch $(TOUCH_OUT)/bike.c $(TOUCH_OUT)/bike.h

$(TOUCH_OUT)/m4.elf: tests/touch/cost.c $(TOUCH_OUT)/bike.c $(CROSS)/m4/libmorf.a \
		$$(call cross_objects,m4,$(COST_BOARD_m4) examples/bare/memory.c)
	@$(CROSS_CC_m4) -std=c99 -ffreestanding -ffunction-sections -fdata-sections $(RUNTIME_INCLUDES) \
		-Itests -I$(@D) $(CROSS_LINK) $(filter %.c %.o,$^) $(filter %.a,$^) $(COST_LINK_m4) -o $@

.PHONY: touch-cost
touch-cost: $(TOUCH_OUT)/m4.elf
	@echo 'Instructions on a Cortex-M4 for one report of the pointer to the bike, at worst'
	@$(COST_RUN_m4)
BENCHES += touch-cost
PLAIN_CHECKS += touch-cost
$(BUILD)/lint/tests/touch/cost.c.tidy: $(TOUCH_OUT)/bike.h
$(BUILD)/lint/tests/touch/cost.c.tidy: TIDY_FLAGS += -I$(TOUCH_OUT)
