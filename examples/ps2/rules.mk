include examples/bare/rules.mk

PS2_SHOWS := radio hud cube duel gauges lottie
PS2_LAYOUTS := $(foreach name,$(PS2_SHOWS),$(BUILD)/examples/$(name)/$(name).c)
PS2_TOURS := $(PS2_LAYOUTS:.c=_tour.h)

$(CROSS)/r5900/%.o: %.S
	@mkdir -p $(@D)
	@$(CROSS_CC_r5900) -c $< -o $@

$(CROSS)/r5900/examples/ps2/shows.o $(BUILD)/lint/examples/ps2/shows.c.tidy: $(PS2_TOURS)
$(BUILD)/lint/examples/ps2/shows.c.tidy: TIDY_FLAGS += $(BARE_INCLUDES)

examples: $(BUILD)/examples/ps2.elf
$(BUILD)/examples/ps2.elf: examples/ps2/ps2.ld $(call cross_objects,r5900,examples/ps2/start.S \
		examples/ps2/console.c examples/ps2/shows.c examples/bare/memory.c $(PS2_LAYOUTS)) \
		$(CROSS)/r5900/libmorf.a
	$(CROSS_CC_r5900) $(CROSS_LINK) -no-pie -Wl,--build-id=none -Wl,-z,max-page-size=128 \
		-Wl,--no-warn-rwx-segments -T $^ -o $@
