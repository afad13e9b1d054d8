PACKAGES += libfribidi-dev libthai-dev
GEN_LIBRARIES += fribidi libthai
