$(filter $(BUILD)/tests/path/%,$(SUITES)): $(BUILD)/tests/path/figure.o
$(BUILD)/tests/path/coverage_test: $(BUILD)/tests/path/reference.o
$(BUILD)/tests/fuzz/outline_fuzzer: $(BUILD)/tests/path/figure.o

PACKAGES += libcairo2-dev
CAIRO_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags cairo))
$(BUILD)/tests/path/cairo_bench.o: TEST_FLAGS += $(CAIRO_FLAGS)
$(BUILD)/lint/tests/path/cairo_bench.c.tidy: TIDY_FLAGS += $(CAIRO_FLAGS)

$(BUILD)/tests/path/cairo_bench: $(BUILD)/tests/path/cairo_bench.o $(BUILD)/libgen.a \
		$(BUILD)/libmorf.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs cairo) -lm -o $@

BENCHES += bench-cairo
.PHONY: bench-cairo
bench-cairo: $(BUILD)/tests/path/cairo_bench
	$<

PACKAGES += gcc-arm-none-eabi
$(BUILD)/tests/path/m4/%.o: runtime/path/%.c $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	@arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os -ffreestanding $(RUNTIME_FLAGS) -c $< -o $@

SIZES += size-path
.PHONY: size-path
size-path: $(patsubst runtime/path/%.c,$(BUILD)/tests/path/m4/%.o,$(wildcard runtime/path/*.c))
	@arm-none-eabi-size -t $^
