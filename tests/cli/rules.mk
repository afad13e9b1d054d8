# The command as users meet it. `make cli/NAME` runs tests/cli/test_NAME.py.
PACKAGES += python3 imagemagick xvfb xdotool cmake ninja-build groff-base zsh shellcheck \
	gcc-arm-none-eabi qemu-system-arm clang lld chromium chromium-driver

CLI_TESTS := $(patsubst tests/cli/test_%.py,cli/%,$(sort $(wildcard tests/cli/test_*.py)))
CHECKS += $(filter-out cli/install cli/cmake cli/ports cli/page,$(CLI_TESTS))
PLAIN_CHECKS += cli/install cli/cmake cli/ports cli/page

cli/%: $(BUILD)/morf $(BUILD)/gs-replay
	BUILD=$(BUILD) PYTHONPATH=tests/cli:tests/scripts python3 -B -m unittest test_$*
