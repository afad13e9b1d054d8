# The property test of NAME_refresh is tests/scripts/test_refresh.py, which builds agree.c.
.PHONY: refresh-checks
refresh-checks: $(BUILD)/morf $(BUILD)/libmorf.a
	$(RUN_SCRIPTS) test_refresh
CHECKS += refresh-checks

# It needs a header that only that test writes.
FORMAT_ONLY += tests/panel/agree.c
