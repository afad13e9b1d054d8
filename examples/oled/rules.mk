include examples/bare/rules.mk
OWN_RULES += oled

# Optimising at link time fits the runtime to this one script and panel.
CROSS_CC_m4-lto := $(CROSS_CC_m4) -flto
$(eval $(call cross_cpu,m4-lto))

OLED_SOURCES := examples/oled/main.c examples/oled/bus.c $(BUILD)/examples/oled/oled.c \
	$(filter-out runtime/gpu/% runtime/gs/% runtime/path/% runtime/shape/%,$(RUNTIME_SOURCES))
OLED_TOUR := $(BUILD)/examples/oled/oled_tour.h

$(CROSS)/m4-lto/examples/oled/main.o $(BUILD)/lint/examples/oled/main.c.tidy: $(OLED_TOUR)
$(BUILD)/lint/examples/oled/%.tidy: TIDY_FLAGS += $(BARE_INCLUDES) -ffreestanding \
	--target=thumbv7em-none-eabi

# The link fails if the program outgrows these, and the run faults if its stack does.
OLED_LIMITS := -Wl,--defsym=FLASH_SIZE=16K,--defsym=RAM_SIZE=3K,--defsym=STACK_SIZE=2192

examples: $(BUILD)/examples/oled.elf
$(BUILD)/examples/oled.elf: examples/firmware/board.ld $(call cross_objects,m4-lto,$(OLED_SOURCES)) \
		$(call cross_objects,m4,$(FIRMWARE_BOARD))
	$(CROSS_CC_m4-lto) $(CROSS_LINK) $(OLED_LIMITS) -T $^ -o $@
