# `morf lsp`, over the protocol and from Neovim.
PACKAGES += python3 neovim

CHECKS += lsp/protocol lsp/language lsp/neovim
BENCHES += bench-lsp

lsp/%: $(BUILD)/morf
	BUILD=$(BUILD) PYTHONPATH=tests/lsp:tests/scripts python3 -B -m unittest test_$*

.PHONY: bench-lsp
bench-lsp: $(BUILD)/morf
	@BUILD=$(BUILD) PYTHONPATH=tests/scripts python3 -B tests/lsp/bench.py
