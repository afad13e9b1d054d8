# The game builds by its own Makefile, from checked-in code.
#
#     make refresh-game   generates that code again; run it after a change to the generator or runtime
#     make check-game     fails if it is stale, then builds a copy with no morf and plays it
PACKAGES += libsdl2-dev libgl1 libgl1-mesa-dri xvfb xauth xdotool
OWN_RULES += game
GAME_OUT := $(EXAMPLE_OUT)/game
# Not abspath: the tree's own path may hold a space, which make cannot have in a target.
from_game = $(if $(filter /%,$1),,../../)$1
IN_GAME = $(MAKE) -C examples/game MORF=$(call from_game,$(BUILD)/morf)

.PHONY: refresh-game check-game game-is-fresh game-plays windfall
refresh-game: $(BUILD)/morf
	+$(IN_GAME) generate

examples: windfall
windfall:
	+$(IN_GAME) OUT=$(call from_game,$(GAME_OUT)/program)

check-game: game-is-fresh game-plays
game-is-fresh: $(BUILD)/morf
	+$(IN_GAME) check || { echo 'If the game is stale, run: make refresh-game' >&2; exit 1; }
game-plays:
	CFLAGS='-O1 $(WARNINGS)' sh tests/examples/game.sh
PLAIN_CHECKS += check-game

# The rules are tested, and linted, against what the present generator makes.
$(GAME_OUT)/orchard.o: examples/game/orchard.c $(GAME_OUT)/game.h
	$(COMPILE_EXAMPLE)
$(GAME_OUT)/game.o: $(GAME_OUT)/game.c
	$(COMPILE_EXAMPLE)
$(BUILD)/tests/examples/orchard_test: $(GAME_OUT)/orchard.o $(GAME_OUT)/game.o

GAME_USERS := $(BUILD)/tests/examples/orchard_test.o $(patsubst %,$(BUILD)/lint/%.c.tidy,\
	tests/examples/orchard_test examples/game/main examples/game/orchard)
$(GAME_USERS): $(GAME_OUT)/game.h
$(GAME_USERS): private TEST_FLAGS += -Iexamples/game -I$(GAME_OUT) -Iruntime/ports/sdl2
