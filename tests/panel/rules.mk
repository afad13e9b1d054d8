# The property test of NAME_refresh is tests/scripts/test_refresh.py, which builds agree.c.
.PHONY: refresh-checks
refresh-checks: $(BUILD)/morf $(BUILD)/libmorf.a
	$(RUN_SCRIPTS) test_refresh
CHECKS += refresh-checks

# It needs a header that only that test writes.
FORMAT_ONLY += tests/panel/agree.c

PACKAGES += fonts-dejavu-core
PANEL_OUT := $(BUILD)/tests/panel
PANEL_LAYOUTS := $(PANEL_OUT)/gauge $(PANEL_OUT)/banked_list

$(PANEL_OUT)/%.c $(PANEL_OUT)/%.h: tests/panel/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) $(if $(filter banked%,$*),--bank)
	@touch $(PANEL_OUT)/$*.c $(PANEL_OUT)/$*.h
$(PANEL_LAYOUTS:=.o): %.o: %.c $(RUNTIME_HEADERS)
	$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(PANEL_OUT)/banked_list.o: private RUNTIME_FLAGS += -Dmorf__visit=counted_visit
$(PANEL_OUT)/refresh_test $(PANEL_OUT)/shapes_test: $(PANEL_OUT)/glass.o
$(PANEL_OUT)/refresh_test: $(PANEL_LAYOUTS:=.o)
$(PANEL_OUT)/refresh_test.o $(BUILD)/lint/tests/panel/refresh_test.c.tidy: $(PANEL_LAYOUTS:=.h)
$(PANEL_OUT)/refresh_test.o $(BUILD)/lint/tests/panel/refresh_test.c.tidy: \
	private TEST_FLAGS += -I$(PANEL_OUT)

# The examples under QEMU. Their linker scripts hold them to their flash and RAM.
include examples/bare/rules.mk
OLED := $(BUILD)/examples/oled/oled

$(PANEL_OUT)/oled_frames.o $(BUILD)/lint/tests/panel/oled_frames.c.tidy: $(OLED)_tour.h
$(PANEL_OUT)/oled_frames.o $(BUILD)/lint/tests/panel/oled_frames.c.tidy: \
	private TEST_FLAGS += $(BARE_INCLUDES)
$(OLED).o: $(OLED).c
	$(COMPILE_EXAMPLE)
$(PANEL_OUT)/oled_frames: $(PANEL_OUT)/oled_frames.o $(OLED).o $(BUILD)/libmorf.a
	$(LINK_TEST)

.PHONY: run-oled
run-oled: $(BUILD)/examples/oled.elf $(PANEL_OUT)/oled_frames
	@arm-none-eabi-size $< | awk 'NR == 2 { print $$6 ": flash " $$1 + $$2 " B, RAM " $$2 + $$3 " B" }'
	@cd $(PANEL_OUT) && qemu-system-arm -M mps2-an386 $(SEMIHOSTING) -kernel "$(abspath $<)"
	@$(PANEL_OUT)/oled_frames $(PANEL_OUT)/bus.bin
PLAIN_CHECKS += run-oled
SIZES += run-oled
