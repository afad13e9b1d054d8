all: $(BUILD)/morf

$(BUILD)/morf: $(BUILD)/gen/main.o $(BUILD)/libgen.a $(BUILD)/libmorf.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(GEN_LIBS) -o $@
