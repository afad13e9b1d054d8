PACKAGES += python3 vim

.PHONY: editor-checks
editor-checks:
	python3 -B tests/parse/test_editors.py
PLAIN_CHECKS += editor-checks
