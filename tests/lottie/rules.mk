# The Lottie importer, on files that the tests write. `make lottie/NAME` runs test_NAME.py.
LOTTIE_TESTS := $(patsubst tests/lottie/test_%.py,lottie/%,$(sort $(wildcard tests/lottie/test_*.py)))
CHECKS += $(LOTTIE_TESTS)

lottie/%: $(BUILD)/morf
	BUILD=$(BUILD) PYTHONPATH=tests/lottie:tests/cli:tests/scripts python3 -B -m unittest test_$*
