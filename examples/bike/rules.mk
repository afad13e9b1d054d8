include examples/bare/rules.mk

BIKE := $(BUILD)/examples/bike/bike

$(CROSS)/m4/examples/bike/firmware.o $(BUILD)/lint/examples/bike/firmware.c.tidy: $(BIKE).h
$(BUILD)/lint/examples/bike/%.tidy: TIDY_FLAGS += $(BARE_INCLUDES)
$(BUILD)/examples/bike/main.o: EXAMPLE_FLAGS += -I$(BUILD)/examples

# The link fails if the program outgrows these, and the run faults if its stack does.
BIKE_LIMITS := -Wl,--defsym=FLASH_SIZE=100K,--defsym=RAM_SIZE=12K,--defsym=STACK_SIZE=4608

examples: $(BUILD)/examples/firmware-bike.elf
$(BUILD)/examples/firmware-bike.elf: examples/firmware/board.ld $$(call cross_objects,m4,\
		examples/bike/firmware.c examples/firmware/panel.c $$(FIRMWARE_BOARD) $(BIKE).c) \
		$(CROSS)/m4/libmorf.a
	$(CROSS_CC_m4) $(CROSS_LINK) $(BIKE_LIMITS) -T $^ -o $@
