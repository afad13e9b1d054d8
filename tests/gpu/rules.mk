# The suites draw on a model of a GPU. `make on-sdl` draws the examples with SDL's OpenGL renderer.
PACKAGES += libsdl2-dev libgl-dev libgl1 libgl1-mesa-dri xvfb xauth

$(filter $(BUILD)/tests/gpu/%,$(SUITES)): $(BUILD)/tests/gpu/model.o $(BUILD)/tests/shape/figures.o \
	$(BUILD)/tests/raster/scenes.o

SDL_PORT_FLAGS = -Iruntime/ports/sdl2 $(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2))
$(BUILD)/runtime/ports/sdl2/morf_sdl.o: RUNTIME_FLAGS += $(SDL_PORT_FLAGS)
$(BUILD)/tests/gpu/on_sdl.o $(BUILD)/lint/tests/gpu/on_sdl.c.tidy \
$(BUILD)/lint/runtime/ports/sdl2/morf_sdl.c.tidy: private TEST_FLAGS += $(SDL_PORT_FLAGS)
-include $(wildcard $(BUILD)/runtime/ports/sdl2/*.d)

$(BUILD)/tests/gpu/on_sdl: $(BUILD)/tests/gpu/on_sdl.o $(BUILD)/runtime/ports/sdl2/morf_sdl.o \
		$(TEST_ARCHIVES)
	$(LINK_TEST) $(shell pkg-config --libs sdl2) -Wl,--wrap=SDL_RenderGeometry

.PHONY: on-sdl
on-sdl: $(BUILD)/tests/gpu/on_sdl
	SDL_VIDEODRIVER=x11 xvfb-run -a -s '-screen 0 800x600x24' $< tests/gpu/records.morf \
		$(EXAMPLE_SCRIPTS)
PLAIN_CHECKS += on-sdl
