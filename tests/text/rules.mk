# HarfBuzz's and gettext's own commands, as references; and fontTools, to make fonts of every sort.
PACKAGES += libharfbuzz-bin gettext python3-fonttools python3-brotli fonts-noto-core fonts-inter \
	fonts-noto-color-emoji

TEXT_ENV = BUILD=$(BUILD) CC='$(CC)' CFLAGS='$(CFLAGS)' PYTHONPATH=tests/text:tests/scripts

CHECKS += text-scripts text-fonts
.PHONY: text-scripts text-fonts text-cost
text-scripts: $(BUILD)/morf $(BUILD)/libmorf.a
	$(BUILD)/morf test tests/text/languages.morf
	$(TEXT_ENV) python3 -B -m unittest test_programs
# Debian's own Python, for which its packages install their modules.
text-fonts: $(BUILD)/morf $(BUILD)/libmorf.a
	$(TEXT_ENV) /usr/bin/python3 -B -m unittest test_fonts

TEXT_COST := $(BUILD)/tests/text/cost
$(TEXT_COST)/cost.c $(TEXT_COST)/cost.h &: tests/text/cost.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)

$(TEXT_COST)/m4.elf: tests/text/cost.c $(TEXT_COST)/cost.c $(CROSS)/m4/libmorf.a \
		$$(call cross_objects,m4,$(COST_BOARD_m4) examples/bare/memory.c)
	@$(CROSS_CC_m4) -std=c99 -ffreestanding $(RUNTIME_INCLUDES) -Itests -I$(@D) $(CROSS_LINK) \
		$(filter %.c %.o,$^) $(filter %.a,$^) $(COST_LINK_m4) -o $@

text-cost: $(TEXT_COST)/m4.elf
	@echo 'Instructions on a Cortex-M4 for 80 characters from the program'
	@$(COST_RUN_m4)
BENCHES += text-cost
PLAIN_CHECKS += text-cost
$(BUILD)/lint/tests/text/cost.c.tidy: $(TEXT_COST)/cost.h
$(BUILD)/lint/tests/text/cost.c.tidy: TIDY_FLAGS += -I$(TEXT_COST)

$(BUILD)/lint/text/languages.h: tests/text/languages.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --bank
	@touch $@
$(BUILD)/lint/tests/text/program.c.tidy: $(BUILD)/lint/text/languages.h
$(BUILD)/lint/tests/text/program.c.tidy: TIDY_FLAGS += -I$(BUILD)/lint/text -DIN_BANK
