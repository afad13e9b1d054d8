PACKAGES += python3 fonts-dejavu-core

PLAIN_CHECKS += docs-samples
.PHONY: docs-samples
docs-samples: $(BUILD)/morf
	BUILD=$(BUILD) python3 -B tests/docs/test_docs.py
