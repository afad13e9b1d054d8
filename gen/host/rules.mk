# The driver and the runtime are built once, into an archive that the command carries.
DRIVER := $(BUILD)/gen/host/driver.a
EMBEDDED += $(DRIVER)
STRIP ?= strip

# If they are instrumented, so is the generated code, and by the same compiler. It only links the
# coverage library, since its own counts would land in a temporary folder.
DRIVER_FLAGS := $(filter -fsanitize% -fno-sanitize%,$(CFLAGS)) \
	$(if $(filter --coverage,$(CFLAGS)),-lgcov)
DRIVER_DEFINES := -DDRIVER_CC='"$(if $(strip $(DRIVER_FLAGS)),$(CC),cc)"' \
	-DDRIVER_FLAGS='"$(strip $(DRIVER_FLAGS))"'
$(BUILD)/gen/host/launch.o: GEN_FLAGS += $(DRIVER_DEFINES)
$(BUILD)/lint/gen/host/launch.c.tidy: TIDY_FLAGS += $(DRIVER_DEFINES)

# orders.[ch] are also compiled in one flat folder, for a page.
$(BUILD)/gen/host/driver/%.o: GEN_FLAGS += -Igen/host
$(BUILD)/lint/gen/host/driver/%.tidy: TIDY_FLAGS += -Igen/host

$(DRIVER): $(BUILD)/gen/host/driver/main.o $(BUILD)/gen/host/driver/links.o \
	$(BUILD)/gen/host/driver/orders.o $(RUNTIME_OBJECTS)
	rm -f $@
	@$(AR) rcs $@ $^
	$(if $(strip $(DRIVER_FLAGS)),,$(STRIP) -S $@)

-include $(wildcard $(BUILD)/gen/host/driver/*.d)
