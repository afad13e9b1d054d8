# make [all | deps | demo | test | lint | bench | size | examples | install | clean]
# Each part of the tree keeps its own rules in a rules.mk. All output goes to $(BUILD).

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
# `make test` and CI set this to -Werror; a newer compiler's new warning must not stop a user.
WERROR ?=
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes $(WERROR)

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: all clean
all:

# Parts add the Debian packages that they need, for `make deps`.
PACKAGES := gcc libc6-dev pkg-config

include runtime/rules.mk gen/rules.mk
include $(wildcard gen/*/rules.mk) tests/rules.mk $(wildcard tests/*/rules.mk examples/rules.mk)

clean:
	rm -rf $(BUILD)
