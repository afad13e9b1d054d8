$(filter $(BUILD)/tests/shape/%,$(SUITES)): $(BUILD)/tests/shape/figures.o \
	$(BUILD)/tests/raster/scenes.o
$(BUILD)/tests/shape/gs_test: $(BUILD)/tests/gs/rig.o
