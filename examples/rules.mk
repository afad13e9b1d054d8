# An example is a folder examples/NAME with NAME.morf. If it has a main.c, that is built with the
# generated $(EXAMPLE_OUT)/NAME/NAME.[ch] into $(EXAMPLE_OUT)/NAME/NAME, and run in that folder.
#
#     make demo           renders a tour of the bike into $(BUILD)
#     make examples       builds them all
#     make example/NAME   runs one's tests and its program
#     make pictures       renders docs/pictures again
#     make example-art    runs each draw.py again; needs Pillow (python3-pil)
#
# An example's own rules.mk may add to `examples`, and may put its name in OWN_RULES to build its
# program itself. EXAMPLE_OPTIONS_NAME holds more options for `morf compile`.
DEMO_PACKAGES := fonts-inter fonts-ipafont-gothic fonts-noto-core
PACKAGES += fonts-quicksand fonts-league-spartan $(DEMO_PACKAGES)

EXAMPLE_OUT := $(BUILD)/examples
OWN_RULES :=
include $(wildcard examples/*/rules.mk)

EXAMPLE_SCRIPTS := $(foreach folder,$(wildcard examples/*),\
	$(wildcard $(folder)/$(notdir $(folder)).morf))
EXAMPLES := $(basename $(notdir $(EXAMPLE_SCRIPTS)))
EXAMPLE_PROGRAMS := $(filter-out $(OWN_RULES),\
	$(foreach name,$(EXAMPLES),$(if $(wildcard examples/$(name)/main.c),$(name))))
EXAMPLE_FLAGS = -std=c99 $(RUNTIME_INCLUDES) -Iexamples/common $(shell pkg-config --cflags libpng)
COMPILE_EXAMPLE = $(CC) $(EXAMPLE_FLAGS) -I$(@D) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(EXAMPLE_OUT)/%.c $(EXAMPLE_OUT)/%.h: examples/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --depfile $(EXAMPLE_OUT)/$*.morf.d $(EXAMPLE_OPTIONS_$(*F))

$(EXAMPLE_OUT)/common/save.o: examples/common/save.c
	@mkdir -p $(@D)
	$(COMPILE_EXAMPLE)

define example_program
$(EXAMPLE_OUT)/$1/$1.o: $(EXAMPLE_OUT)/$1/$1.c
	$$(COMPILE_EXAMPLE)
$(EXAMPLE_OUT)/$1/main.o: examples/$1/main.c $(EXAMPLE_OUT)/$1/$1.h
	$$(COMPILE_EXAMPLE)
$(EXAMPLE_OUT)/$1/$1: $(addprefix $(EXAMPLE_OUT)/,$1/main.o $1/$1.o common/save.o) $(BUILD)/libmorf.a
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ $$(shell pkg-config --libs libpng) -o $$@
examples example/$1: $(EXAMPLE_OUT)/$1/$1
$(BUILD)/lint/examples/$1/main.c.tidy: TIDY_FLAGS += -Iexamples/common -I$(EXAMPLE_OUT)/$1
$(BUILD)/lint/examples/$1/main.c.tidy: $(EXAMPLE_OUT)/$1/$1.h
endef
$(foreach name,$(EXAMPLE_PROGRAMS),$(eval $(call example_program,$(name))))

.PHONY: demo examples pictures example-art $(EXAMPLES:%=example/%) $(EXAMPLES:%=picture/%)
demo: $(BUILD)/morf
	$(BUILD)/morf render examples/bike/bike.morf --test tour -o $(BUILD)/bike.gif
	@echo "$(BUILD)/bike.gif is a tour of an e-bike's display. To use it yourself:"
	@echo "    $(BUILD)/morf play examples/bike/bike.morf"

$(EXAMPLES:%=example/%): example/%: $(BUILD)/morf
	$(BUILD)/morf test examples/$*/$*.morf
	$(if $(filter $*,$(EXAMPLE_PROGRAMS)),cd $(EXAMPLE_OUT)/$* && ./$*)
CHECKS += $(EXAMPLES:%=example/%)

# A picture is the last frame of the test "tour", or for these two all of it.
pictures: $(EXAMPLES:%=picture/%)
$(EXAMPLES:%=picture/%): picture/%: $(BUILD)/morf
	$(BUILD)/morf render examples/$*/$*.morf --test tour -o docs/pictures/$*.$(if $(filter hello bike,$*),gif,png)

PYTHON ?= python3
example-art:
	for script in examples/*/draw.py; do PYTHONPATH=examples/common $(PYTHON) $$script || exit; done

-include $(wildcard $(EXAMPLE_OUT)/*/*.d)
