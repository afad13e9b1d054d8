PACKAGES += flex bison libpng-dev libutf8proc-dev libfreetype-dev libharfbuzz-dev \
	libjansson-dev libgif-dev libjpeg-dev libexif-dev librsvg2-dev

GEN_LIBRARIES := libpng libutf8proc freetype2 harfbuzz jansson libjpeg libexif
# Deferred, so that `make deps` can install the libraries in the run that uses them.
GEN_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -DMORF_VERSION='"$(VERSION)"' -Igen $(RUNTIME_INCLUDES) \
	-I$(BUILD)/gen $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(GEN_LIBRARIES)))
GEN_LIBS = $(shell pkg-config --libs $(GEN_LIBRARIES)) -lgif -lm -ldl

# librsvg is loaded only when a script has an SVG, so it is not linked.
$(BUILD)/gen/art/svg_file.o $(BUILD)/lint/gen/art/svg_file.c.tidy: private GEN_FLAGS += \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I librsvg-2.0))

# A stage is a folder. main.c files are programs of their own, and stay out of the library.
GEN_SOURCES := $(sort $(filter-out gen/embed/% %/main.c,$(wildcard gen/*/*.c)))
GEN_GRAMMARS := $(patsubst %.y,$(BUILD)/%.c,$(wildcard gen/*/*.y)) \
	$(patsubst %.l,$(BUILD)/%.c,$(wildcard gen/*/*.l))
GEN_OBJECTS := $(GEN_SOURCES:%.c=$(BUILD)/%.o) $(GEN_GRAMMARS:.c=.o) $(BUILD)/gen/embedded_files.o
EMBEDDED := $(RUNTIME_SOURCES) $(RUNTIME_HEADERS) gen/host/probe.h \
	$(sort $(shell find templates runtime/ports -type f))

$(BUILD)/gen/%.c $(BUILD)/gen/%.h: gen/%.y
	@mkdir -p $(@D)
	bison -Wall -Werror -d -o $(BUILD)/gen/$*.c $<

$(BUILD)/gen/%.c $(BUILD)/gen/%.h: gen/%.l
	@mkdir -p $(@D)
	flex --header-file=$(BUILD)/gen/$*.h -o $(BUILD)/gen/$*.c $<

$(BUILD)/gen/%.o: gen/%.c | $(GEN_GRAMMARS)
	@mkdir -p $(@D)
	$(CC) $(GEN_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# The skeletons of flex and bison do not pass -Wconversion.
$(BUILD)/gen/%.o: $(BUILD)/gen/%.c | $(GEN_GRAMMARS)
	$(CC) $(GEN_FLAGS) -Wall $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/embed: gen/embed/embed.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -O1 $< -o $@

$(BUILD)/gen/embedded_files.c: $(BUILD)/embed $$(EMBEDDED)
	@mkdir -p $(@D)
	@$(BUILD)/embed $(BUILD) $(EMBEDDED) >$@

$(BUILD)/libgen.a: $$(filter-out $$(GEN_LEFT_OUT),$(GEN_OBJECTS))
	rm -f $@
	@$(AR) qcs $@ $^

-include $(wildcard $(BUILD)/gen/*.d $(BUILD)/gen/*/*.d)
