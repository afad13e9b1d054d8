PACKAGES += clang lld qemu-user

BIG_ENDIAN := --target=mips-linux-gnu -mno-abicalls -G0 -fno-pic -ffreestanding

$(BUILD)/tests/bank/big_endian: tests/bank/big_endian.c tests/support/bank_tour.c \
		$(wildcard runtime/bank/*.c) runtime/time/morf_flipbook.c $(RUNTIME_HEADERS) \
		tests/support/bank_tour.h
	@mkdir -p $(@D)
	clang $(BIG_ENDIAN) -O2 $(RUNTIME_INCLUDES) -Itests -nostdlib -static -fuse-ld=lld $(filter %.c,$^) -o $@

.PHONY: big-endian-bank
big-endian-bank: $(BUILD)/tests/bank/big_endian
	qemu-mips $<
PLAIN_CHECKS += big-endian-bank
