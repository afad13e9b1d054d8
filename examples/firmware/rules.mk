include examples/bare/rules.mk

FIRMWARE_BOARD := examples/firmware/start.c examples/firmware/semihosting.c examples/bare/memory.c
FIRMWARE_SOURCES := examples/firmware/main.c examples/firmware/panel.c $(FIRMWARE_BOARD) \
	$(BUILD)/examples/thermostat/thermostat.c
FIRMWARE_TOUR := $(BUILD)/examples/thermostat/thermostat_tour.h

$(foreach cpu,m4 m0,$(CROSS)/$(cpu)/examples/firmware/main.o): $(FIRMWARE_TOUR)
$(BUILD)/lint/examples/firmware/main.c.tidy: $(FIRMWARE_TOUR)
$(BUILD)/lint/examples/firmware/%.tidy: TIDY_FLAGS += $(BARE_INCLUDES) -ffreestanding \
	--target=thumbv6m-none-eabi

# The link fails if the program outgrows these, and the run faults if its stack does.
FIRMWARE_LIMITS_m4 := -Wl,--defsym=FLASH_SIZE=30K,--defsym=RAM_SIZE=5500,--defsym=STACK_SIZE=2304
FIRMWARE_LIMITS_m0 := -Wl,--defsym=FLASH_SIZE=32K,--defsym=RAM_SIZE=6K,--defsym=STACK_SIZE=2560

examples: $(BUILD)/examples/firmware.elf $(BUILD)/examples/firmware-m0.elf
$(BUILD)/examples/firmware.elf: examples/firmware/board.ld \
		$(call cross_objects,m4,$(FIRMWARE_SOURCES)) $(CROSS)/m4/libmorf.a
	$(CROSS_CC_m4) $(CROSS_LINK) $(FIRMWARE_LIMITS_m4) -T $^ -o $@

# A Cortex-M0 takes 32-bit division from the compiler's own library.
$(BUILD)/examples/firmware-m0.elf: examples/firmware/board.ld \
		$(call cross_objects,m0,$(FIRMWARE_SOURCES)) $(CROSS)/m0/libmorf.a
	$(CROSS_CC_m0) $(CROSS_LINK) $(FIRMWARE_LIMITS_m0) -T $^ -lgcc -o $@
