$(filter $(BUILD)/tests/raster/%,$(SUITES)): $(BUILD)/tests/raster/scenes.o

PACKAGES += libpixman-1-dev
PIXMAN_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags pixman-1))
$(BUILD)/tests/raster/pixman_bench.o: TEST_FLAGS += $(PIXMAN_FLAGS)
$(BUILD)/lint/tests/raster/pixman_bench.c.tidy: TIDY_FLAGS += $(PIXMAN_FLAGS)

$(BUILD)/tests/raster/pixman_bench: $(BUILD)/tests/raster/pixman_bench.o $(BUILD)/libmorf.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs pixman-1) -lm -o $@

BENCHES += bench-pixman
.PHONY: bench-pixman
bench-pixman: $(BUILD)/tests/raster/pixman_bench
	$<
