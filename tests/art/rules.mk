# A second PNG decoder; a TrueType font, and an OpenType one whose kerning is in GPOS alone.
PACKAGES += libstb-dev fonts-dejavu-core fonts-league-spartan

$(BUILD)/tests/art/png_test: GEN_LIBS += -lstb
