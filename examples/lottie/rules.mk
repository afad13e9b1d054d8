# The firmware, whose layout "pocket" is the same script on a smaller screen.
include examples/bare/rules.mk

POCKET := $(BUILD)/examples/lottie/pocket
POCKET_CONSTANTS := unit=1 rows=240

$(POCKET).c $(POCKET).h &: examples/lottie/lottie.morf $(wildcard examples/lottie/art/*) $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --name pocket $(POCKET_CONSTANTS:%=-D %)
$(POCKET)_tour.h: $(POCKET).h $(BUILD)/examples/bare/tour
	$(BUILD)/examples/bare/tour examples/lottie/lottie.morf pocket $(POCKET_CONSTANTS) > $@

$(CROSS)/m4/examples/lottie/firmware.o $(BUILD)/lint/examples/lottie/firmware.c.tidy: $(POCKET)_tour.h
$(BUILD)/lint/examples/lottie/firmware.c.tidy: TIDY_FLAGS += $(BARE_INCLUDES)

# The link fails if the program outgrows these, and the run faults if its stack does.
POCKET_LIMITS := -Wl,--defsym=FLASH_SIZE=66K,--defsym=RAM_SIZE=10K,--defsym=STACK_SIZE=5K

examples: $(BUILD)/examples/firmware-lottie.elf
$(BUILD)/examples/firmware-lottie.elf: examples/firmware/board.ld $(call cross_objects,m4,\
		examples/lottie/firmware.c examples/firmware/panel.c $(FIRMWARE_BOARD) $(POCKET).c) \
		$(CROSS)/m4/libmorf.a
	$(CROSS_CC_m4) $(CROSS_LINK) $(POCKET_LIMITS) -T $^ -o $@
