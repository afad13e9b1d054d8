#!/bin/sh
# command.sh GS-REPLAY FOLDER: the command's exit statuses, messages and output file.
set -eu
replay=$1 out=$2/frame.png messages=$2/messages
packet=tests/raster/frames/tex-t4-clut-small.gifpkt
mkdir -p "$2"

# refused STATUS WORDS ARGUMENT...
refused() {
    expected=$1 words=$2 status=0
    shift 2
    "$replay" "$@" 2>"$messages" || status=$?
    if [ $status -ne "$expected" ] || ! grep -q "$words" "$messages"; then
        echo "gs-replay $*: expected status $expected and \"$words\", got $status and:" >&2
        cat "$messages" >&2
        exit 1
    fi
}

"$replay" $packet 128 100 "$out"
# The PNG's header: 128 by 100, 8 bits, RGBA.
[ "$(od -An -tx1 -j16 -N10 "$out" | tr -d ' ')" = 00000080000000640806 ]
cp "$out" "$out.before"

head -c 1000 $packet >"$2/cut.gifpkt"
refused 1 'cut.gifpkt" is cut short' "$2/cut.gifpkt" 128 128 "$out"
refused 1 'cannot read' "$2/missing.gifpkt" 128 128 "$out"
refused 1 'cannot write' $packet 128 128 "$2"
refused 2 usage $packet 128 128
for side in 0 -1 2049 12x '' 99999999999999999999; do
    refused 2 'from 1 to 2048' $packet "$side" 128 "$out"
done
cmp "$out" "$out.before"
