# make [all | deps | demo | test | lint | coverage | fuzz | bench | size | examples | install |
#       uninstall | dist | deb | clean]
# Each part of the tree keeps its own rules in a rules.mk. All output goes to $(BUILD).

VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
# `make test` and CI set this to -Werror; a newer compiler's new warning must not stop a user.
WERROR ?=
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes $(WERROR)

MAKEFLAGS += --no-builtin-rules --no-print-directory

# These two change what the other rules find. So even with -j they finish first, and a new make
# then reads the rules afresh for the other goals.
FIRST_GOALS := $(filter clean deps,$(MAKECMDGOALS))
LATER_GOALS := $(filter-out $(FIRST_GOALS),$(MAKECMDGOALS))
ifneq ($(and $(FIRST_GOALS),$(LATER_GOALS)),)

.PHONY: $(MAKECMDGOALS) in-order
$(MAKECMDGOALS): in-order
	@:
in-order:
	@$(MAKE) $(FIRST_GOALS) DEPS_FOR='$(LATER_GOALS)'
	@$(MAKE) $(LATER_GOALS)

else

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: all clean deps
all:

# Parts add the Debian packages that they need, for `make deps`.
PACKAGES := gcc libc6-dev pkg-config

include runtime/rules.mk gen/rules.mk
include $(wildcard gen/*/rules.mk)
COMMAND_PACKAGES := $(PACKAGES)
include tests/rules.mk $(wildcard tests/*/rules.mk examples/rules.mk)
include tests/lint.mk tests/coverage.mk

# Before goals that need only the command, such as `make deps demo`, it leaves out the tests' tools.
NEEDS_ALL := $(filter-out all install demo,$(or $(DEPS_FOR),test))
deps:
	@sh gen/install/deps.sh $(sort $(if $(NEEDS_ALL),$(PACKAGES) $(PACKAGING_PACKAGES),\
		$(COMMAND_PACKAGES) $(if $(filter demo,$(DEPS_FOR)),$(DEMO_PACKAGES))))

clean:
	rm -rf $(BUILD)

endif
