PACKAGES += libzip-dev libb64-dev
GEN_LIBRARIES += libzip
GEN_LIBS += -lb64
