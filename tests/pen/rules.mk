# make bench-clock: the display clock against plain elapsed time, on simulated frames.
$(BUILD)/tests/pen/clock_bench: $(BUILD)/tests/pen/clock_bench.o $(BUILD)/libmorf.a
	$(LINK_TEST)

.PHONY: bench-clock
bench-clock: $(BUILD)/tests/pen/clock_bench
	@$<
BENCHES += bench-clock
