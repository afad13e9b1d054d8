#!/bin/sh
# Builds a copy of examples/game away from the tree, with no morf, and plays it by its keys.
set -eu

if [ $# -eq 0 ]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cp -R examples/game/. "$work"
    rm -rf "$work/build"
    MAKEFLAGS='' make -s -C "$work" MORF=false SDL_CFLAGS="$(sdl2-config --cflags | sed 's/-I/-isystem /g')"
    xvfb-run -a -s '-screen 0 640x448x24 -noreset' sh "$0" "$work/build/windfall"
    exit
fi

SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=opengl timeout 300 "$1" &
game=$!
trap 'kill "$game" 2>/dev/null' EXIT
xdotool mousemove 100 100

# The title bar has the best score. Running to and fro catches something before long.
until xdotool search --name '^Windfall - best [1-9]' >/dev/null 2>&1; do
    kill -0 "$game"
    xdotool key space keydown Left sleep 0.5 keyup Left keydown Right sleep 0.5 keyup Right
done
xdotool key Escape
wait "$game"
trap - EXIT
echo "game: built alone, scored and quit"
