# make fuzz, or fuzz/NAME: runs libFuzzer on tests/fuzz/NAME_fuzzer.c for FUZZ_SECONDS each, from
# the seeds in tests/fuzz/NAME/, with NAME.dict if there is one. Finds go to $(FUZZ_BUILD).
# replay/NAME, which is one of the checks, runs the seeds alone and needs no libFuzzer.
PACKAGES += clang libclang-rt-dev

FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZ_SECONDS ?= 60
FUZZ_FLAGS ?=
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_MAIN := $(BUILD)/tests/fuzz/replay.o
FUZZ_MAKE = $(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	LDFLAGS=-fsanitize=fuzzer FUZZ_MAIN=

$(BUILD)/tests/fuzz/%_fuzzer: $(BUILD)/tests/fuzz/%_fuzzer.o $(FUZZ_MAIN) $(TEST_ARCHIVES)
	$(LINK_TEST)

replay/%: $(BUILD)/tests/fuzz/%_fuzzer
	$< tests/fuzz/$*
CHECKS += $(FUZZERS:%=replay/%)

.PHONY: fuzz fuzzers
fuzz: $(FUZZERS:%=fuzz/%)

# One make builds them all, so that with -j no two write the same library.
fuzzers:
	+$(FUZZ_MAKE) $(FUZZERS:%=$(FUZZ_BUILD)/tests/fuzz/%_fuzzer)

fuzz/%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/tests/fuzz/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=25 \
		-artifact_prefix=$(FUZZ_BUILD)/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
		$(FUZZ_FLAGS) $(FUZZ_BUILD)/corpus/$* tests/fuzz/$*
