all: $(BUILD)/gs-replay

$(BUILD)/gs-replay: $(BUILD)/gen/replay/main.o $(BUILD)/libgen.a $(BUILD)/libmorf.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(GEN_LIBS) -o $@
