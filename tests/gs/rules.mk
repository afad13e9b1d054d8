$(filter $(BUILD)/tests/gs/%,$(SUITES)): $(BUILD)/tests/gs/rig.o $(BUILD)/tests/raster/scenes.o
