EMBEDDED += gen/size/program/uses.c

$(BUILD)/lint/gen/size/program/uses.c.tidy: TIDY_FLAGS += -I$(BUILD)/lint/scene
$(BUILD)/lint/gen/size/program/uses.c.tidy: $(BUILD)/lint/scene/scene.h

NM ?= nm
$(BUILD)/gen/size/measure.o $(BUILD)/lint/gen/size/measure.c.tidy: $(BUILD)/gen/size/definitions.inc
$(BUILD)/gen/size/definitions.inc: $(RUNTIME_OBJECTS)
	@mkdir -p $(@D)
	@$(NM) -APg $^ | sed -n 's|.*/\(.*\)\.o: \(morf_[A-Za-z0-9_]*\) [^U].*|{"\2", "\1.c"},|p' > $@
