# `make targets` runs the runtime, generated code and the bare examples on other CPUs.
include examples/bare/rules.mk
PACKAGES += clang lld tcc qemu-user qemu-system-arm nodejs python3 fonts-quicksand

TARGETS_OUT := $(BUILD)/tests/targets
BARE_INCLUDES += -Itests -I$(TARGETS_OUT)

# For each CPU: its compiler, what else its programs are linked with, and how they are run.
LINUX_SOURCES := tests/targets/output_linux.c examples/bare/memory.c
LINUX_LINK := $(CROSS_LINK) -Wl,-e,start
SEMIHOSTING := -display none -serial none -monitor none -nic none \
	-semihosting-config enable=on,target=native -icount shift=6

CROSS_CC_host = $(CC) $(CFLAGS)
SOURCES_host := tests/targets/output_host.c
LINK_host = $(LDFLAGS)

CROSS_CC_aarch64 := clang --target=aarch64-linux-gnu -O2 -fno-pic
CROSS_CC_mips := clang --target=mips-linux-gnu -mno-abicalls -G0 -O2 -fno-pic
CROSS_CC_riscv32 := clang --target=riscv32-unknown-elf -march=rv32imc -mabi=ilp32 -mno-relax -O2
$(foreach cpu,aarch64 mips riscv32,$(eval SOURCES_$(cpu) := $(LINUX_SOURCES)) \
	$(eval LINK_$(cpu) := $(LINUX_LINK) -fuse-ld=lld) $(eval RUN_$(cpu) := qemu-$(cpu)))

# The nearest to an R5900 that QEMU runs.
CROSS_CC_mips3 := $(filter-out -march=% -msingle-float,$(CROSS_CC_r5900)) -march=mips3 -msoft-float
SOURCES_mips3 := $(LINUX_SOURCES)
LINK_mips3 := $(LINUX_LINK) -no-pie
RUN_mips3 := qemu-mipsn32el

CROSS_CC_wasm32 := clang --target=wasm32 -O2
SOURCES_wasm32 := examples/bare/memory.c
LINK_wasm32 := -nostdlib -Wl,--no-entry,--export=main,--allow-undefined,--whole-archive
RUN_wasm32 := node tests/targets/run_wasm.js

# A micro:bit with more memory.
SOURCES_m0 := tests/targets/output_board.c examples/firmware/start.c \
	examples/firmware/semihosting.c examples/bare/memory.c
LINK_m0 := $(CROSS_LINK) -T examples/firmware/board.ld \
	-Wl,--defsym=FLASH_SIZE=256K,--defsym=RAM_SIZE=256K,--defsym=STACK_SIZE=16K
LIBRARIES_m0 := -lgcc
RUN_m0 := 2>&1 qemu-system-arm -M microbit -global nrf51-soc.sram-size=262144 $(SEMIHOSTING) -kernel

# A big-endian compiler that knows nothing beyond C99, but makes use of all that C99 allows it.
CROSS_CC_plain := $(CROSS_CC_mips) -fgnuc-version=0 -U__clang__ -U__BYTE_ORDER__ -U__BIG_ENDIAN__ \
	-U__ORDER_BIG_ENDIAN__ -U__ORDER_LITTLE_ENDIAN__
SOURCES_plain := $(LINUX_SOURCES)
LINK_plain := $(LINK_mips)
RUN_plain := $(RUN_mips)
CROSS_CC_msvc := clang --target=x86_64-pc-windows-msvc -Werror

# As the official toolchain has them, and unoptimised, which calls the compiler's library most.
CROSS_CC_r5900-long := $(CROSS_CC_r5900) -O0 -U__INT32_TYPE__ -U__UINT32_TYPE__ \
	-D__INT32_TYPE__=long '-D__UINT32_TYPE__=unsigned long' -Werror

$(foreach cpu,host aarch64 mips riscv32 wasm32 mips3 r5900-long plain msvc,\
	$(eval $(call cross_cpu,$(cpu))))

# $(call cross_program,NAME,CPU,SOURCES) builds $(CROSS)/CPU/NAME, and its output as NAME.out.
define cross_program
$(CROSS)/$2/$1: $(call cross_objects,$2,$3 $(SOURCES_$2)) \
		$(if $(filter host,$2),$(BUILD),$(CROSS)/$2)/libmorf.a
	@$$(CROSS_CC_$2) $$(LINK_$2) $$^ $(LIBRARIES_$2) -o $$@
$(CROSS)/$2/$1.out: $(CROSS)/$2/$1
	> $$@ $(RUN_$2) $$<
endef

# One hash on every CPU

HASH_CPUS := aarch64 m0 mips riscv32 wasm32 mips3 plain
HASH_LAYOUTS := $(addprefix $(TARGETS_OUT)/,everything.c crowd.c ragged.c)
HASH_HEADERS := $(HASH_LAYOUTS:.c=.h) $(TARGETS_OUT)/parts.bytes

$(TARGETS_OUT)/%.c $(TARGETS_OUT)/%.h: tests/targets/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D) --depfile $(TARGETS_OUT)/$*.morf.d
$(TARGETS_OUT)/%.c $(TARGETS_OUT)/%.h: tests/bench/%.morf $(BUILD)/morf
	$(BUILD)/morf compile $< -o $(@D)
$(TARGETS_OUT)/parts.bytes: tests/targets/parts.morf $(BUILD)/morf
	$(BUILD)/morf compile $< --bank -o $(@D)
	od -An -v -tu1 $(@:.bytes=.bank) | sed 's/[0-9]\+/&,/g' > $@

$(foreach cpu,host $(HASH_CPUS),$(eval $(call cross_program,hash,$(cpu),\
	tests/targets/hash.c tests/raster/scenes.c tests/shape/figures.c $(HASH_LAYOUTS))))
$(foreach cpu,host $(HASH_CPUS),$(CROSS)/$(cpu)/tests/targets/hash.o): $(HASH_HEADERS)

TARGET_CHECKS := $(HASH_CPUS:%=hash/%)
hash/%: $(CROSS)/host/hash.out $(CROSS)/%/hash.out
	diff $^

# Other compilers

TARGET_CHECKS += other-compilers
other-compilers: hash/plain hash/tcc $(call cross_objects,msvc,$(RUNTIME_SOURCES) $(HASH_LAYOUTS)) \
		$(CROSS)/plain/extensions.txt
	! grep . $(CROSS)/plain/extensions.txt
	clang --target=msp430 -ffreestanding -fsyntax-only $(RUNTIME_INCLUDES) runtime/morf.h 2>&1 | \
		grep -q 'error: .*int_of_32_bits'

$(CROSS)/plain/extensions.txt: $(RUNTIME_SOURCES) $(HASH_LAYOUTS) $(RUNTIME_HEADERS)
	@mkdir -p $(@D)
	@$(CROSS_CC_plain) $(CROSS_FLAGS) -E $(filter %.c,$^) > $@.i
	@sed 's/__builtin_offsetof//g' $@.i | awk '/^# [0-9]+ "/ { file = $$3 } \
		file !~ /\/clang\// && /__attribute|__builtin_|__asm|__typeof|__extension__|__int128/ \
		{ print file ": " $$0 }' | sort -u > $@

$(CROSS)/tcc/hash.out: tests/targets/hash.c tests/raster/scenes.c tests/shape/figures.c $(SOURCES_host) $(HASH_LAYOUTS) \
		$(RUNTIME_SOURCES) $(RUNTIME_HEADERS) $(HASH_HEADERS)
	@mkdir -p $(@D)
	@tcc -Wall -Werror $(BARE_INCLUDES) $(filter %.c,$^) -o $(@:.out=)
	> $@ $(@:.out=)

# No C library. All of the runtime is linked, used or not. A Cortex-M0 may call the compiler's own
# library for 32-bit division and for switches, and for nothing else.

M0_HELPERS := __aeabi_idiv __aeabi_idivmod __aeabi_uidiv __aeabi_uidivmod \
	$(addprefix __gnu_thumb1_case_,sqi uqi shi uhi si)
WHOLE_LINK_m0 := $(M0_HELPERS:%=-Wl,--defsym=%=memcpy)
WHOLE_LINK_r5900 := -no-pie
WHOLE_LINK_r5900-long := -no-pie
$(foreach cpu,aarch64 mips riscv32,$(eval WHOLE_LINK_$(cpu) := -fuse-ld=lld))

$(CROSS)/%/whole.elf: $$(call cross_objects,$$*,examples/bare/memory.c $(HASH_LAYOUTS) \
		$(RUNTIME_SOURCES))
	@$(CROSS_CC_$*) -nostdlib -static -Wl,-e,memcpy $(WHOLE_LINK_$*) $^ -o $@

TARGET_CHECKS += no-libc r5900-code
no-libc: $(foreach cpu,m0 m4 r5900 r5900-long aarch64 mips riscv32,$(CROSS)/$(cpu)/whole.elf)
r5900-code: $(BUILD)/examples/ps2.elf $(CROSS)/r5900/whole.elf
	python3 -B tests/targets/check_r5900.py $^

# The examples

PS2_CHECKED := $(foreach name,radio hud cube duel gauges lottie,$(name)/$(name))
$(foreach cpu,host mips3,$(eval $(call cross_program,ps2_packets,$(cpu),\
	tests/targets/ps2_packets.c examples/ps2/shows.c $(PS2_CHECKED:%=$(BUILD)/examples/%.c))))
$(foreach cpu,host mips3,$(CROSS)/$(cpu)/examples/ps2/shows.o): \
	$(PS2_CHECKED:%=$(BUILD)/examples/%_tour.h)

$(TARGETS_OUT)/%.png: $(BUILD)/examples/%.c $(BUILD)/morf
	@mkdir -p $(@D)
	$(BUILD)/morf render examples/$*.morf --test tour -o $@

$(TARGETS_OUT)/ps2_machine: $(TARGETS_OUT)/ps2_machine.o $(TARGETS_OUT)/r5900.o $(TEST_ARCHIVES)
	$(LINK_TEST)

TARGET_CHECKS += ps2-packets ps2-boot
BENCHES += ps2-boot
ps2-packets: $(CROSS)/host/ps2_packets.out $(CROSS)/mips3/ps2_packets.out
	cmp $^
ps2-boot: $(TARGETS_OUT)/ps2_machine $(BUILD)/examples/ps2.elf $(CROSS)/host/ps2_packets.out \
		$(PS2_CHECKED:%=$(TARGETS_OUT)/%.png)
	$^

THERMOSTAT := $(BUILD)/examples/thermostat/thermostat
$(TARGETS_OUT)/firmware_frames.o: TEST_FLAGS += $(BARE_INCLUDES)
$(TARGETS_OUT)/firmware_frames.o: $(THERMOSTAT)_tour.h
$(TARGETS_OUT)/firmware_frames: $(TARGETS_OUT)/firmware_frames.o $(THERMOSTAT).o $(TEST_ARCHIVES)
	$(LINK_TEST)

POCKET := $(BUILD)/examples/lottie/pocket
$(TARGETS_OUT)/pocket_frames: tests/targets/firmware_frames.c $(POCKET).c $(POCKET)_tour.h \
		$(BUILD)/libmorf.a
	@mkdir -p $(@D)
	$(CC) $(BARE_INCLUDES) -DPOCKET $(WARNINGS) $(CFLAGS) $(LDFLAGS) $(filter-out %.h,$^) -o $@

$(TARGETS_OUT)/bike_frames: tests/targets/firmware_frames.c $(BUILD)/examples/bike/bike.o \
		examples/bike/ride.h $(BUILD)/libmorf.a
	@mkdir -p $(@D)
	$(CC) $(BARE_INCLUDES) -DBIKE $(WARNINGS) $(CFLAGS) $(LDFLAGS) $(filter-out %.h,$^) -o $@

FIRMWARE_RUNS := run-firmware run-firmware-m0 run-firmware-lottie run-firmware-bike
TARGET_CHECKS += $(FIRMWARE_RUNS)
SIZES += $(FIRMWARE_RUNS)
BENCHES += $(FIRMWARE_RUNS)
run-firmware run-firmware-m0: $(TARGETS_OUT)/firmware_frames
run-firmware-lottie: $(TARGETS_OUT)/pocket_frames
run-firmware-bike: $(TARGETS_OUT)/bike_frames
run-firmware run-firmware-lottie run-firmware-bike: BOARD := mps2-an386
run-firmware-m0: BOARD := microbit
# Thousands of instructions, for the first frame and for the mean and perhaps the most of the rest.
run-firmware: CEILINGS := -v first=1700 -v mean=190
run-firmware-m0: CEILINGS := -v first=3000 -v mean=280
run-firmware-lottie: CEILINGS := -v first=3500 -v mean=1800
run-firmware-bike: CEILINGS := -v first=2600 -v mean=800 -v most=4000
$(FIRMWARE_RUNS): run-%: $(BUILD)/examples/%.elf
	@mkdir -p $(TARGETS_OUT)/$*
	@arm-none-eabi-size $< | awk 'NR == 2 { print $$6 ": flash " $$1 + $$2 " B, RAM " $$2 + $$3 " B" }'
	@cd $(TARGETS_OUT)/$* && qemu-system-arm -M $(BOARD) $(SEMIHOSTING) -kernel "$(abspath $<)" 2>figures || \
		{ cat figures; false; }
	@awk $(CEILINGS) '{ print } /first frame/ { met += $$NF <= first } /mean of/ { met += $$NF <= mean } \
		/most of/ && most { met -= $$NF > most } \
		END { if (met != 2) print "that is over its ceiling"; exit met != 2 }' $(TARGETS_OUT)/$*/figures
	@$(filter %_frames,$^) $(TARGETS_OUT)/$*/frames.bin

.PHONY: targets $(filter-out hash/%,$(TARGET_CHECKS))
targets: $(TARGET_CHECKS)
PLAIN_CHECKS += targets

$(BUILD)/lint/tests/targets/%.tidy: TIDY_FLAGS += $(BARE_INCLUDES)
$(BUILD)/lint/tests/targets/output_linux.c.tidy: TIDY_FLAGS += -ffreestanding --target=aarch64
$(BUILD)/lint/tests/targets/hash.c.tidy: $(HASH_HEADERS)
$(BUILD)/lint/tests/targets/firmware_frames.c.tidy: $(THERMOSTAT)_tour.h
