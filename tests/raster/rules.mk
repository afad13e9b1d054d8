$(filter $(BUILD)/tests/raster/%,$(SUITES)): $(BUILD)/tests/raster/scenes.o
