# A second PNG decoder; a TrueType font, and an OpenType one whose kerning is in GPOS alone.
PACKAGES += libstb-dev fonts-dejavu-core fonts-league-spartan

$(BUILD)/tests/art/png_test: GEN_LIBS += -lstb

.PHONY: art-checks
art-checks: $(BUILD)/morf $(BUILD)/gs-replay $(BUILD)/libmorf.a
	$(RUN_SCRIPTS) test_aseprite test_sheets test_slices
CHECKS += art-checks
