PACKAGES += fonts-noto-core fonts-ipafont-gothic
