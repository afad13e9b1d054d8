PACKAGES += python3 time valgrind clang lld gcc-arm-none-eabi qemu-user librlottie-dev

# The runtime as the figures have it, whatever CFLAGS says. tools.py has the same commands.
BENCH_SMALL := -mcpu=cortex-m4 -mthumb -Os -ffreestanding -ffunction-sections -fdata-sections
BENCH_CC_host := gcc -O2
BENCH_CC_clang := clang --target=thumbv7em-none-eabi -mfloat-abi=soft $(BENCH_SMALL)
BENCH_CC_gcc := arm-none-eabi-gcc $(BENCH_SMALL)

define bench_runtime
$(BUILD)/tests/bench/$1/%.o: runtime/%.c $(RUNTIME_HEADERS)
	@mkdir -p $$(@D)
	@$(BENCH_CC_$1) -std=c99 $(RUNTIME_INCLUDES) -c $$< -o $$@
$(BUILD)/tests/bench/$1/libmorf.a: $(RUNTIME_SOURCES:runtime/%.c=$(BUILD)/tests/bench/$1/%.o)
	@rm -f $$@
	@$(if $(filter host,$1),ar,arm-none-eabi-ar) rcs $$@ $$^
endef
$(foreach compiler,host clang gcc,$(eval $(call bench_runtime,$(compiler))))

measure/frames measure/lottie measure/scaling: $(BUILD)/tests/bench/host/libmorf.a
measure/flash measure/scaling: $(BUILD)/tests/bench/clang/libmorf.a
measure/flash measure/report: $(BUILD)/tests/bench/gcc/libmorf.a
measure/frames measure/lottie measure/scaling measure/flash measure/report: $(BUILD)/morf
	@BUILD=$(BUILD) python3 -B tests/bench/measure.py $(@F)

BENCHES += measure/frames measure/scaling measure/lottie
SIZES += measure/flash measure/report
# Bytes and instructions are counted, not timed, so their ceilings are tests too.
PLAIN_CHECKS += measure/flash measure/report $(if $(filter x86_64,$(shell uname -m)),measure/frames)

measure/instances: $(BUILD)/morf $(BUILD)/tests/bench/gcc/libmorf.a
	@BUILD=$(BUILD) python3 -B tests/bench/measure.py $(@F)
SIZES += measure/instances
PLAIN_CHECKS += measure/instances

VARIANT_JOBS := measure/variants measure/chief_variants measure/long_tracks
$(VARIANT_JOBS): $(BUILD)/morf $(BUILD)/tests/bench/host/libmorf.a $(BUILD)/tests/bench/clang/libmorf.a
	@BUILD=$(BUILD) python3 -B tests/bench/measure.py $(@F)
BENCHES += measure/variants
SIZES += measure/long_tracks
PLAIN_CHECKS += measure/long_tracks $(if $(filter x86_64,$(shell uname -m)),measure/chief_variants)

BENCH_PROGRAMS := $(patsubst %,$(BUILD)/lint/tests/bench/%.c.tidy,frames firmware lottie players stack)
$(BENCH_PROGRAMS): TIDY_FLAGS += -I$(BUILD)/lint/scene -DDRAW_PIXELS -DLOOP_ACTION=0
$(BUILD)/lint/tests/bench/stack.c.tidy: TIDY_FLAGS += -ffreestanding --target=thumbv7em-none-eabi
$(BENCH_PROGRAMS): $(BUILD)/lint/scene/scene.h
$(BUILD)/lint/scene/scene.h: tests/bench/sprite.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --name scene

# Lottie files: our own, and those that LOTTIE_LIST names in its first column, if it is there.
LOTTIE_LIST ?= ../shared/bench/lottie.tsv
LOTTIE_FOLDER ?= ../shared/data/lottie
LISTED_LOTTIE = $(if $(wildcard $(LOTTIE_LIST)),$(shell grep -o '^[[:alnum:]][^[:space:]]*' $(LOTTIE_LIST)))
BENCHES += bench-lottie
.PHONY: bench-lottie
bench-lottie: $(BUILD)/morf $(BUILD)/tests/bench/host/libmorf.a
	@BUILD=$(BUILD) python3 -B tests/bench/animations.py $(wildcard examples/lottie/art/*.json)
	@$(if $(LISTED_LOTTIE),BUILD=$(BUILD) python3 -B tests/bench/animations.py \
		$(LISTED_LOTTIE:%=$(LOTTIE_FOLDER)/%.json))
