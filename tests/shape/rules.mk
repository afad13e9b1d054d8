$(filter $(BUILD)/tests/shape/%,$(SUITES)): $(BUILD)/tests/shape/figures.o \
	$(BUILD)/tests/raster/scenes.o
$(BUILD)/tests/shape/gs_test: $(BUILD)/tests/gs/rig.o

# Instructions a shape, on the counting board of tests/raster.
SHAPE_COST := $(BUILD)/tests/shape/generated/cost
BARE_INCLUDES += -I$(dir $(SHAPE_COST))

$(BUILD)/tests/shape/generated/%.c $(BUILD)/tests/shape/generated/%.h: tests/shape/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)
$(CROSS)/m4/tests/shape/cost.o $(BUILD)/lint/tests/shape/cost.c.tidy: $(SHAPE_COST).h
$(BUILD)/lint/tests/shape/cost.c.tidy: TIDY_FLAGS += -I$(dir $(SHAPE_COST))

$(CROSS)/m4/shape_cost.elf: $(call cross_objects,m4,tests/shape/cost.c $(SHAPE_COST).c \
		$(COST_BOARD_m4) examples/bare/memory.c) $(CROSS)/m4/libmorf.a
	@$(CROSS_CC_m4) $(CROSS_LINK) $^ $(COST_LINK_m4) -o $@

.PHONY: shape-cost
shape-cost: $(CROSS)/m4/shape_cost.elf
	@echo 'Instructions a shape on m4, to RGB565 in bands of 4 rows'
	@$(COST_RUN_m4)
BENCHES += shape-cost
PLAIN_CHECKS += shape-cost
