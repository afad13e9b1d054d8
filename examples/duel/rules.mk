DUEL_OUT := $(EXAMPLE_OUT)/duel

$(DUEL_OUT)/rival.bank: examples/duel/rival.morf $(BUILD)/morf
	$(BUILD)/morf compile $< --bank -o $(@D) --depfile $@.d

$(DUEL_OUT)/boxes.o: examples/duel/boxes.c
	@mkdir -p $(@D)
	$(COMPILE_EXAMPLE)

$(DUEL_OUT)/duel: $(DUEL_OUT)/boxes.o | $(DUEL_OUT)/rival.bank

.PHONY: check-duel
check-duel: $(DUEL_OUT)/duel
	sh tests/examples/duel.sh $(BUILD)/morf $<
CHECKS += check-duel
