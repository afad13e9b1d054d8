# The SDK ports, on the stand-ins in sdk/, which declare only what the ports use.
PORTS_OUT := $(BUILD)/tests/ports
SDK_PORTS := lvgl zephyr esp-idf
SDK_FLAGS := -Itests/ports/sdk $(SDK_PORTS:%=-Iruntime/ports/%) -I$(PORTS_OUT)
sdk_objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1:%=runtime/ports/%/*.c)))
SDK_SOURCES := $(wildcard $(SDK_PORTS:%=runtime/ports/%/*.c) tests/ports/*.c)
SDK_READERS := $(SDK_SOURCES:%.c=$(BUILD)/%.o) $(SDK_SOURCES:%=$(BUILD)/lint/%.tidy)

$(PORTS_OUT)/%.c $(PORTS_OUT)/%.h: tests/ports/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)
	@touch $(PORTS_OUT)/$*.c $(PORTS_OUT)/$*.h
$(PORTS_OUT)/desk.o $(PORTS_OUT)/badge.o: %.o: %.c $(RUNTIME_HEADERS)
	$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(SDK_READERS): private TEST_FLAGS += $(SDK_FLAGS)
$(call sdk_objects,$(SDK_PORTS)): RUNTIME_FLAGS += $(SDK_FLAGS)
$(filter %_test.o %_test.c.tidy,$(SDK_READERS)): $(PORTS_OUT)/desk.h $(PORTS_OUT)/badge.h
-include $(wildcard $(SDK_PORTS:%=$(BUILD)/runtime/ports/%/*.d))

$(filter $(PORTS_OUT)/%,$(SUITES)): $(PORTS_OUT)/desk.o
$(PORTS_OUT)/lvgl_test: $(call sdk_objects,lvgl) $(PORTS_OUT)/lvgl_model.o $(PORTS_OUT)/badge.o
$(PORTS_OUT)/zephyr_test: $(call sdk_objects,zephyr)
$(PORTS_OUT)/esp_test: $(call sdk_objects,esp-idf)

# Zephyr's pixel formats had other names and byte orders before 4.4.
$(PORTS_OUT)/old_zephyr_test: tests/ports/zephyr_test.c runtime/ports/zephyr/morf_zephyr.c \
		$(PORTS_OUT)/desk.o $(BUILD)/libmorf.a $(PORTS_OUT)/zephyr_test
	$(CC) $(TEST_FLAGS) $(SDK_FLAGS) -DOLD_ZEPHYR $(CFLAGS) $(filter %.c %.o %.a,$^) -lcmocka -o $@
CHECKS += run/ports/old_zephyr_test
