# A part is a folder here, but programs get the runtime flat: so its files have distinct names, and
# include each other by those alone.
RUNTIME_SOURCES := $(sort $(wildcard runtime/*/*.c))
RUNTIME_HEADERS := $(sort $(wildcard runtime/*.h runtime/*/*.h))
RUNTIME_INCLUDES := $(patsubst %/,-I%,$(sort $(dir $(RUNTIME_HEADERS))))
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/%.o)
RUNTIME_FLAGS := -std=c99 -ffunction-sections -fdata-sections $(RUNTIME_INCLUDES) $(WARNINGS)

all: $(BUILD)/libmorf.a

$(BUILD)/runtime/%.o: runtime/%.c
	@mkdir -p $(@D)
	$(CC) $(RUNTIME_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libmorf.a: $(RUNTIME_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

-include $(RUNTIME_OBJECTS:.o=.d)
