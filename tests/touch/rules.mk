# TOUCH_ROUNDS=N gives the property test more seeds.
TOUCH_OUT := $(BUILD)/tests/touch
TOUCH_SUITES := $(TOUCH_OUT)/calls_test $(TOUCH_OUT)/random_test
TOUCH_READERS := $(TOUCH_SUITES:=.o) $(TOUCH_SUITES:$(BUILD)/%=$(BUILD)/lint/%.c.tidy)

$(TOUCH_OUT)/kiosk.c $(TOUCH_OUT)/kiosk.h &: tests/touch/kiosk.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)
	@touch $(TOUCH_OUT)/kiosk.c $(TOUCH_OUT)/kiosk.h
$(TOUCH_OUT)/kiosk.o: $(TOUCH_OUT)/kiosk.c $(RUNTIME_HEADERS)
	$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@
$(TOUCH_SUITES): $(TOUCH_OUT)/kiosk.o
$(TOUCH_READERS): $(TOUCH_OUT)/kiosk.h
$(TOUCH_READERS): private TEST_FLAGS += -I$(TOUCH_OUT)

.PHONY: touch-hits
touch-hits: $(BUILD)/morf $(BUILD)/libmorf.a
	BUILD=$(BUILD) CC='$(CC)' CFLAGS='$(CFLAGS)' PYTHONPATH=tests/touch:tests/scripts \
		python3 -B -m unittest test_hits
CHECKS += touch-hits

# It needs headers that only that test writes.
FORMAT_ONLY += tests/touch/hits.c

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
