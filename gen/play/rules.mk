# `play` is built where SDL2 and fontconfig are found. `make PLAY=no` leaves it out all the same.
PACKAGES += libsdl2-dev libfontconfig-dev fonts-dejavu-core

PLAY := $(if $(shell pkg-config --exists sdl2 fontconfig 2>/dev/null && echo found),yes,no)

ifeq ($(PLAY),yes)
GEN_FLAGS += -DMORF_PLAY $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I sdl2))
GEN_LIBRARIES += fontconfig
$(BUILD)/gen/play/display.o $(BUILD)/lint/gen/play/display.c.tidy: private GEN_FLAGS += \
	-DSDL_LIBRARY='"$(call shared_library,sdl2,SDL2,SDL2-2.0.so.0)"'
else
GEN_LEFT_OUT += $(BUILD)/gen/play/%
endif

# The stamp is named so that a change of mind rebuilds the command.
ifeq ($(wildcard $(BUILD)/gen/play-$(PLAY)),)
.PHONY: $(BUILD)/gen/play-$(PLAY)
endif
$(BUILD)/gen/cli/commands.o: $(BUILD)/gen/play-$(PLAY)
$(BUILD)/gen/play-$(PLAY):
	@mkdir -p $(@D)
	@rm -f $(@D)/play-yes $(@D)/play-no
	@touch $@
