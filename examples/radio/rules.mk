# The program's packet, once decoded, and its own picture must both be what `morf render` draws.
PACKAGES += python3

.PHONY: radio-packet
radio-packet: example/radio $(BUILD)/gs-replay
	$(BUILD)/gs-replay $(EXAMPLE_OUT)/radio/radio.gifpkt 640 448 $(EXAMPLE_OUT)/radio/replayed.png
	PYTHONPATH=tests/scripts python3 examples/radio/same_picture.py docs/pictures/radio.png \
		$(EXAMPLE_OUT)/radio/radio.png $(EXAMPLE_OUT)/radio/replayed.png
CHECKS += radio-packet
