PACKAGES += python3 clang g++ locales binutils

# SEEDS=N or SEEDS=A-B picks the random scripts. The tests of text need no sanitizers.
RUN_SCRIPTS = BUILD=$(BUILD) CC='$(CC)' CFLAGS='$(CFLAGS)' python3 -B tests/scripts/run.py

.PHONY: script-checks script-text-checks
script-checks: $(BUILD)/morf $(BUILD)/gs-replay $(BUILD)/libmorf.a
	$(RUN_SCRIPTS) test_cases test_eases test_folding test_loaded test_layout test_model test_overshoot test_pictures test_pixels test_shapes test_raster test_states test_tour test_via
script-text-checks: $(BUILD)/morf $(BUILD)/libmorf.a
	$(RUN_SCRIPTS) test_compile test_components test_output
CHECKS += script-checks
PLAIN_CHECKS += script-text-checks

# The suites here drive the code that is generated from api/.
SCRIPT_CODE := $(BUILD)/tests/scripts/code
SCRIPT_ART := $(wildcard tests/cases/art/* tests/scripts/api/*.fnt)

$(SCRIPT_CODE)/%.c $(SCRIPT_CODE)/%.h: tests/scripts/api/%.morf $(BUILD)/morf $(SCRIPT_ART)
	$(BUILD)/morf compile $< -o $(@D) $(if $(filter banked%,$*),--bank)
	@touch $(SCRIPT_CODE)/$*.c $(SCRIPT_CODE)/$*.h

$(SCRIPT_CODE)/%.o: $(SCRIPT_CODE)/%.c $(RUNTIME_HEADERS)
	$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

# $(call drives,SUITE,SCRIPTS)
define drives
$(BUILD)/tests/scripts/$(1): $(2:%=$(SCRIPT_CODE)/%.o)
$(BUILD)/tests/scripts/$(1).o $(BUILD)/lint/tests/scripts/$(1).c.tidy: $(2:%=$(SCRIPT_CODE)/%.h)
$(BUILD)/tests/scripts/$(1).o $(BUILD)/lint/tests/scripts/$(1).c.tidy: \
	private TEST_FLAGS += -I$(SCRIPT_CODE)
endef
$(eval $(call drives,events_test,events))
$(eval $(call drives,crowds_test,crowds))
$(eval $(call drives,controls_test,controls))
$(eval $(call drives,dials_test,dials))
$(eval $(call drives,bag_test,bag))
$(eval $(call drives,switches_test,switches))
$(eval $(call drives,figures_test,figures))
$(eval $(call drives,loaded_test,arena banked_moves))
$(eval $(call drives,characters_test,characters banked_rival))

$(SCRIPT_CODE)/it.h: tests/scripts/tour/chain.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --name it
	@touch $@
$(BUILD)/lint/tests/scripts/tour/tour.c.tidy: $(SCRIPT_CODE)/it.h
$(BUILD)/lint/tests/scripts/tour/tour.c.tidy: TIDY_FLAGS += -I$(SCRIPT_CODE)

# The fuzzer of loaded actions plays them on the arena.
$(BUILD)/tests/fuzz/loaded_fuzzer: $(SCRIPT_CODE)/arena.o
$(BUILD)/tests/fuzz/loaded_fuzzer.o $(BUILD)/lint/tests/fuzz/loaded_fuzzer.c.tidy: $(SCRIPT_CODE)/arena.h
$(BUILD)/tests/fuzz/loaded_fuzzer.o $(BUILD)/lint/tests/fuzz/loaded_fuzzer.c.tidy: \
	private TEST_FLAGS += -I$(SCRIPT_CODE)
