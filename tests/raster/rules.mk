$(filter $(BUILD)/tests/raster/%,$(SUITES)): $(BUILD)/tests/raster/scenes.o

CHECKS += gs-replay-command
.PHONY: gs-replay-command
gs-replay-command: $(BUILD)/gs-replay
	sh tests/raster/command.sh $< $(BUILD)/tests/raster/command

PACKAGES += libpixman-1-dev
PIXMAN_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags pixman-1))
$(BUILD)/tests/raster/pixman_bench.o: TEST_FLAGS += $(PIXMAN_FLAGS)
$(BUILD)/lint/tests/raster/pixman_bench.c.tidy: TIDY_FLAGS += $(PIXMAN_FLAGS)

$(BUILD)/tests/raster/pixman_bench: $(BUILD)/tests/raster/pixman_bench.o $(BUILD)/libmorf.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs pixman-1) -lm -o $@

BENCHES += bench-pixman
.PHONY: bench-pixman
bench-pixman: $(BUILD)/tests/raster/pixman_bench
	$<

RASTER_SOURCES := $(wildcard runtime/raster/*.c runtime/base/*.c)

PACKAGES += gcc-arm-none-eabi
$(BUILD)/tests/raster/m4/%.o: runtime/%.c $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	@arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os -ffreestanding $(RUNTIME_FLAGS) -c $< -o $@

$(BUILD)/tests/raster/m4/raster.a: $(RASTER_SOURCES:runtime/%.c=$(BUILD)/tests/raster/m4/%.o)
	@rm -f $@
	@arm-none-eabi-ar rcs $@ $^

SIZES += size-raster
PLAIN_CHECKS += size-raster
.PHONY: size-raster
size-raster: $(BUILD)/tests/raster/m4/raster.a
	@sh tests/raster/size.sh $<

# Instructions a pixel on CPUs with no vectors. They are counted, so their ceilings are tests too.
include examples/bare/rules.mk
PACKAGES += qemu-system-arm qemu-system-misc
COST_CPUS := m4 m0 riscv32
COST_QEMU := -display none -monitor none -nic none

COST_BOARD_m4 := tests/raster/counter_arm.c examples/firmware/start.c examples/firmware/semihosting.c
COST_LINK_m4 := -T examples/firmware/board.ld -lgcc \
	-Wl,--defsym=FLASH_SIZE=64K,--defsym=RAM_SIZE=256K,--defsym=STACK_SIZE=4K
COST_RUN_m4 = qemu-system-arm -M mps2-an386 $(COST_QEMU) -serial none -icount shift=6 \
	-semihosting-config enable=on,target=native -kernel $<
COST_BOARD_m0 := $(COST_BOARD_m4)
COST_LINK_m0 := $(COST_LINK_m4)
COST_RUN_m0 = $(COST_RUN_m4)
COST_BOARD_riscv32 := tests/raster/counter_riscv.c
COST_LINK_riscv32 := -fuse-ld=lld -Wl,-e,start,--image-base=0x80000000
COST_RUN_riscv32 = qemu-system-riscv32 -M virt -bios none $(COST_QEMU) -serial stdio \
	-icount shift=0 -device loader,file=$<,cpu-num=0 < /dev/null

$(CROSS)/%/pixel_cost.elf: $$(call cross_objects,$$*,tests/raster/pixel_cost.c $$(COST_BOARD_$$*) \
		examples/bare/memory.c) $(CROSS)/%/libmorf.a
	@$(CROSS_CC_$*) $(CROSS_LINK) $^ $(COST_LINK_$*) -o $@

pixel-cost/%: $(CROSS)/%/pixel_cost.elf
	@echo 'Instructions a pixel on $*, to RGB565 in bands of 4 rows'
	@$(COST_RUN_$*)
BENCHES += $(COST_CPUS:%=pixel-cost/%)
PLAIN_CHECKS += $(COST_CPUS:%=pixel-cost/%)
$(BUILD)/lint/tests/raster/counter_riscv.c.tidy: TIDY_FLAGS += -ffreestanding --target=riscv32

# NEON in both of its forms, and the word kernels on a big-endian CPU. Each is named for its qemu.
PACKAGES += clang lld qemu-user
KERNEL_CPUS := aarch64 arm ppc
KERNEL_FLAGS_aarch64 := --target=aarch64-linux-gnu
KERNEL_FLAGS_arm := --target=armv7a-linux-gnuhf -mcpu=cortex-a7 -mfloat-abi=hard
KERNEL_FLAGS_ppc := --target=powerpc-linux-gnu

$(BUILD)/tests/raster/kernels-%: tests/raster/cross_kernels.c tests/raster/scenes.c \
		tests/raster/scenes.h $(RASTER_SOURCES) $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	clang $(KERNEL_FLAGS_$*) $(RUNTIME_FLAGS) -O2 -Itests -ffreestanding -nostdlib \
		-static -fno-pic -fuse-ld=lld -Wl,-e,start $(filter %.c,$^) -o $@

kernels/%: $(BUILD)/tests/raster/kernels-%
	qemu-$* $<
PLAIN_CHECKS += $(KERNEL_CPUS:%=kernels/%)

# The choice at run time, on a CPU that has AVX and lacks AVX2, and on one that lacks only AVX-512.
ifeq ($(shell uname -m),x86_64)
PLAIN_CHECKS += kernels-without-avx2
.PHONY: kernels-without-avx2
kernels-without-avx2: $(BUILD)/tests/raster/kernels_test
	qemu-x86_64 -cpu max,-avx2 $< 'a_new_surface_*'
	qemu-x86_64 -cpu max,-avx512f $< 'a_new_surface_*'
endif
