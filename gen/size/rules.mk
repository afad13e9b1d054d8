EMBEDDED += gen/size/program/uses.c

$(BUILD)/lint/gen/size/program/uses.c.tidy: TIDY_FLAGS += -I$(BUILD)/lint/scene
$(BUILD)/lint/gen/size/program/uses.c.tidy: $(BUILD)/lint/scene/scene.h
