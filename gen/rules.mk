PACKAGES += flex bison libpng-dev libutf8proc-dev libfreetype-dev libharfbuzz-dev \
	libjansson-dev libgif-dev libjpeg-dev libexif-dev librsvg2-dev zlib1g-dev

# $(call shared_library,PACKAGE,NAME,SONAME) is what dlopen takes. Linux has the plain name only
# with the headers; elsewhere the package's folder may be one that dlopen does not search.
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Linux)
SYSTEM_FLAGS := -D_XOPEN_SOURCE=700
SYSTEM_LIBS := -ldl
shared_library = lib$3
else
SYSTEM_LIBS := $(if $(filter Darwin,$(SYSTEM)),-liconv)
shared_library = $(shell pkg-config --variable=libdir $1)/lib$2.$(if $(filter Darwin,$(SYSTEM)),dylib,so)
endif

GEN_LIBRARIES := libpng libutf8proc freetype2 harfbuzz jansson libjpeg libexif zlib
# Deferred, so that `make deps` can install the libraries in the run that uses them.
GEN_FLAGS = -std=c11 $(SYSTEM_FLAGS) -DMORF_VERSION='"$(VERSION)"' -Igen $(RUNTIME_INCLUDES) \
	-I$(BUILD)/gen $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(GEN_LIBRARIES)))
GEN_LIBS = $(shell pkg-config --libs $(GEN_LIBRARIES)) -lgif -lm $(SYSTEM_LIBS)

# librsvg is loaded only when a script has an SVG, so it is not linked.
$(BUILD)/gen/art/svg_file.o $(BUILD)/lint/gen/art/svg_file.c.tidy: private GEN_FLAGS += \
	-DSVG_LIBRARY='"$(call shared_library,librsvg-2.0,rsvg-2,rsvg-2.so.2)"' \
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
