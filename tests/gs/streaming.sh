#!/bin/sh
# streaming.sh PROGRAM: fails unless a texture costs about as much among 3,000 as among 100.
set -eu

cost() {
    valgrind -q --tool=callgrind --toggle-collect=measured_frame --callgrind-out-file="$program.out" \
        "$program" "$1" $(($1 * slots_percent / 100)) "$mixed"
    echo $(($(sed -n 's/^summary: //p' "$program.out") / 4 / $1))
}

program=$1
echo 'Instructions a texture and frame when half of the art fits, with 100 textures and 3,000'
for mixed in 0 1; do
    for slots_percent in 200 25; do
        few=$(cost 100)
        many=$(cost 3000)
        echo "  mixed $mixed, slots for $slots_percent% of them: $few, $many"
        [ "$many" -le $((few * 5 / 4)) ]
    done
done
