# The gallery has two more pictures than the tour's.
.PHONY: widget-pictures
picture/widgets: widget-pictures
widget-pictures: $(BUILD)/morf
	for test in dialog mirrored; do \
		$(BUILD)/morf render examples/widgets/widgets.morf --test $$test \
			-o docs/pictures/widgets-$$test.png || exit; \
	done
