PACKAGES += python3
RELEASE_PYTHON = BUILD=$(BUILD) PYTHONPATH=tests/release:tests/scripts python3 -B

CHECKS += released
PLAIN_CHECKS += public-names
.PHONY: released public-names freeze
released: $(BUILD)/morf $(BUILD)/libmorf.a
	$(RELEASE_PYTHON) -m unittest test_release.Release
public-names: $(BUILD)/flat/morf.h $(BUILD)/libmorf.a
	$(RELEASE_PYTHON) -m unittest test_release.PublicNames
freeze: $(BUILD)/morf
	$(RELEASE_PYTHON) tests/release/freeze.py

# It may not change to suit a linter.
FORMAT_ONLY += tests/release/0.1.0/%
