$(filter $(BUILD)/tests/gs/%,$(SUITES)): $(BUILD)/tests/gs/rig.o $(BUILD)/tests/raster/scenes.o

# The writer's time must be linear in the art that takes turns.
$(BUILD)/tests/gs/streaming: tests/gs/streaming.c $(BUILD)/tests/bench/host/libmorf.a
	@mkdir -p $(@D)
	@$(BENCH_CC_host) -Itests $(RUNTIME_INCLUDES) $^ -o $@

.PHONY: gs-streaming
gs-streaming: $(BUILD)/tests/gs/streaming
	@sh tests/gs/streaming.sh $<
BENCHES += gs-streaming
PLAIN_CHECKS += gs-streaming
