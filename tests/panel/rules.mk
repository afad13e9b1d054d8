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

$(PANEL_OUT)/refresh_test $(PANEL_OUT)/shapes_test: $(PANEL_OUT)/glass.o
$(PANEL_OUT)/refresh_test: $(PANEL_LAYOUTS:=.o)
$(PANEL_OUT)/refresh_test.o $(BUILD)/lint/tests/panel/refresh_test.c.tidy: $(PANEL_LAYOUTS:=.h)
$(PANEL_OUT)/refresh_test.o $(BUILD)/lint/tests/panel/refresh_test.c.tidy: \
	private TEST_FLAGS += -I$(PANEL_OUT)
