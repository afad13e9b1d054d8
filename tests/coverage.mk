# make coverage: the lines of runtime/ and gen/ that the checks run, with a page for each file.
PACKAGES += gcovr

COVERAGE := $(BUILD)/coverage
COVERAGE_FLOOR := 90
GCOVR = gcovr --root . --gcov-ignore-parse-errors --exclude-unreachable-branches

.PHONY: coverage
coverage:
	@mkdir -p $(COVERAGE)/html
	find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERAGE) CC=gcc CFLAGS='-O1 -fno-inline --coverage' checks
	$(GCOVR) --filter runtime/ --filter gen/ --json $(COVERAGE)/lines.json \
		--html-details $(COVERAGE)/html/index.html $(COVERAGE)/runtime $(COVERAGE)/gen
	for part in runtime/ gen/; do \
		$(GCOVR) --add-tracefile $(COVERAGE)/lines.json --filter $$part \
			--fail-under-line $(COVERAGE_FLOOR) || failed=1; \
	done; test -z "$$failed"
	@echo "Line by line: $(COVERAGE)/html/index.html"
