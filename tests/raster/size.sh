#!/bin/sh
# size.sh LIBRARY: the flash that each use of the rasterizer takes, from a library built for the
# Cortex-M4. Fails if RGB565 is over its limit, or a use links what it does not need.
set -eu
library=$1
program=${library%.a}.elf
limit=8192

# measure TITLE UNWANTED FUNCTION...: links those functions with all that they need.
measure() {
    title=$1 unwanted=$2
    shift 2
    arm-none-eabi-ld --gc-sections -e "$1" $(printf -- '--require-defined=%s ' "$@") \
        "$library" -o "$program"
    bytes=$(arm-none-eabi-size "$program" | awk 'NR == 2 { print $4 }')
    printf '  %-38s %5d\n' "$title" "$bytes"
    if arm-none-eabi-nm "$program" | grep -E "$unwanted"; then
        echo "$title: links the above, which it does not use" >&2
        exit 1
    fi
}

drawing='morf_raster morf_clear morf_surface_part'
echo 'The rasterizer, in bytes of Cortex-M4 flash at -Os'
measure "RGB565 (at most $limit)" '_(rgba|bgra|rgb565_le)$|_plain' $drawing morf_surface_rgb565_be
[ "$bytes" -le $limit ]
measure 'the same with every quick loop' '_(rgba|bgra|rgb565_le)$|_plain' morf__raster \
    morf__all_loops morf_clear morf_surface_part morf__surface_rgb565_be
measure 'RGBA' '_(bgra|rgb565_.e)$|_plain' $drawing morf_surface_rgba
measure 'all four formats' _plain $drawing morf_surface_rgba morf_surface_bgra \
    morf_surface_rgb565_le morf_surface_rgb565_be
measure 'damage, by itself' morf__paint morf_damage
