# Building needs a C compiler and SDL2. Only `check` and `generate` need morf.
MORF ?= morf
CFLAGS ?= -O2
SDL_CFLAGS ?= $(shell sdl2-config --cflags)
SDL_LIBS ?= $(shell sdl2-config --libs)
OUT ?= build

SOURCES := main.c orchard.c generated/game.c $(wildcard morf/*.c)
OBJECTS := $(SOURCES:%.c=$(OUT)/%.o)

$(OUT)/windfall: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(SDL_LIBS) -o $@

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c99 -Igenerated -Imorf $(SDL_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

.PHONY: run check generate clean
run: $(OUT)/windfall
	$<

# Fails if what is checked in is not what this morf makes of the script.
check:
	$(MORF) compile game.morf -o generated --check
	$(MORF) runtime -o morf --with sdl2 --check
	$(MORF) test game.morf

generate:
	$(MORF) compile game.morf -o generated
	rm -rf morf
	$(MORF) runtime -o morf --with sdl2

clean:
	rm -rf $(OUT)

-include $(OBJECTS:.o=.d)
