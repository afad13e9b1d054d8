$(filter $(BUILD)/tests/path/%,$(SUITES)): $(BUILD)/tests/path/figure.o
$(BUILD)/tests/path/coverage_test: $(BUILD)/tests/path/reference.o
