# What the programs with no C library share: the CPUs, and tours as C.
#
# FILE.c compiles to $(BUILD)/cross/CPU/FILE.o with $(CROSS_CC_CPU), and the runtime to libmorf.a
# there. $(call cross_objects,CPU,FILES) names the objects of some sources, generated ones too.
ifndef CROSS
CROSS := $(BUILD)/cross
PACKAGES += gcc-mipsel-linux-gnu gcc-arm-none-eabi

# With no delay slots filled, no loop can meet the R5900's short-loop erratum.
CROSS_CC_r5900 := mipsel-linux-gnu-gcc -march=r5900 -mabi=n32 -msingle-float -mno-llsc \
	-fno-delayed-branch -mno-abicalls -fno-pic -G0 -mno-check-zero-division -O2
CROSS_CC_m4 := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os
CROSS_CC_m0 := arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os

BARE_INCLUDES := $(RUNTIME_INCLUDES) -Iexamples/bare -I$(BUILD)/examples
CROSS_FLAGS = $(RUNTIME_FLAGS) -ffreestanding -fno-stack-protector $(BARE_INCLUDES)
CROSS_LINK := -nostdlib -static -Wl,--gc-sections
cross_objects = $(patsubst %,$(CROSS)/$1/%.o,$(basename $2))

define cross_cpu
$(CROSS)/$1/%.o: %.c
	@mkdir -p $$(@D)
	@$$(CROSS_CC_$1) $$(CROSS_FLAGS) -MMD -MP -c $$< -o $$@
$(CROSS)/$1/libmorf.a: $(call cross_objects,$1,$(RUNTIME_SOURCES))
	@rm -f $$@
	@$(AR) rcs $$@ $$^
endef
$(foreach cpu,r5900 m4 m0,$(eval $(call cross_cpu,$(cpu))))

$(BUILD)/examples/bare/tour: examples/bare/tour.c $(BUILD)/libgen.a $(BUILD)/libmorf.a
	@mkdir -p $(@D)
	$(CC) $(GEN_FLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) $^ $(GEN_LIBS) -o $@

$(BUILD)/examples/%_tour.h: $(BUILD)/examples/%.h $(BUILD)/examples/bare/tour
	$(BUILD)/examples/bare/tour examples/$*.morf $(*F) > $@

-include $(shell find $(CROSS) -name '*.d' 2>/dev/null)
endif
