PACKAGES += libcmocka-dev

# Each tests/AREA/NAME_test.c is a cmocka suite. It links with the command's stages, the runtime,
# and the helpers in tests/support/.
SUITES := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/*_test.c)))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_FLAGS = $(GEN_FLAGS) -Itests -DBUILD_DIR='"$(BUILD)"'

$(BUILD)/tests/%.o: tests/%.c | $(GEN_GRAMMARS)
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -Wall -Wextra $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

TEST_ARCHIVES := $(BUILD)/libsupport.a $(BUILD)/libgen.a $(BUILD)/libmorf.a
LINK_TEST = $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) -lcmocka $(GEN_LIBS) -o $@

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(TEST_ARCHIVES)
	$(LINK_TEST)

# Parts add phony targets: to CHECKS those that also run under the sanitizers, to PLAIN_CHECKS
# those that run once, and to BENCHES and SIZES their measurements.
CHECKS := $(SUITES:$(BUILD)/tests/%=run/%)
PLAIN_CHECKS :=
BENCHES :=
SIZES :=

# The runtime as programs get it, for the tests that compile what the command writes.
$(BUILD)/flat/morf.h: $(RUNTIME_SOURCES) $(RUNTIME_HEADERS)
	@rm -rf $(@D) && mkdir -p $(@D) && cp $^ $(@D)
$(BUILD)/morf: | $(BUILD)/flat/morf.h

run/%: $(BUILD)/tests/%
	$<

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test checks plain-checks sanitized-checks bench size
test:
	$(MAKE) WERROR=-Werror checks plain-checks sanitized-checks
checks: $$(CHECKS)
plain-checks: $$(PLAIN_CHECKS)
# Compiling generated code with the sanitizers is slow, so they get one random script of each kind.
sanitized-checks:
	SEEDS=$${SEEDS:-1} $(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' checks
bench: $$(BENCHES)
size: $$(SIZES)

-include $(wildcard $(BUILD)/tests/*/*.d)
