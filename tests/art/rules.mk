# A second PNG decoder; a TrueType font with the old kerning table, and an OpenType one with none.
PACKAGES += libstb-dev fonts-dejavu-core fonts-cantarell

$(BUILD)/tests/art/png_test: GEN_LIBS += -lstb
