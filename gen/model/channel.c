#include "model/channel.h"

#include <math.h>
#include <stdlib.h>

#include "morf_pen.h"

const struct channel_info CHANNELS[CHANNEL_KINDS] = {
#define ROW(id, name, sort, initial, property) {name, sort, initial, property},
#include "model/channels.def"
#undef ROW
};

#define CHOICE(...)                                                                                \
    do {                                                                                           \
        static const char *const words[] = {__VA_ARGS__};                                          \
        return (struct sort_info){.words = words};                                                 \
    } while (0)

struct sort_info sort_info(enum sort sort)
{
    switch (sort) {
    case SORT_FLAG:
        CHOICE("false", "true");
    case SORT_FLIP:
        CHOICE("0", "MORF_FLIP_X", "MORF_FLIP_Y", "MORF_FLIP_X + MORF_FLIP_Y");
    case SORT_SHADE:
        CHOICE("MORF__SHADE_OFF", "MORF__SHADE_GLOSS", "MORF__SHADE_DIFFUSE");
    case SORT_ALIGN:
        CHOICE("MORF__ALIGN_LEFT", "MORF__ALIGN_CENTER", "MORF__ALIGN_RIGHT");
    case SORT_PAINT:
        CHOICE("MORF__PAINT_OFF", "MORF__PAINT_COLOR", "MORF__PAINT_LINEAR", "MORF__PAINT_RADIAL",
               "MORF__PAINT_CONIC");
    case SORT_CAP:
        CHOICE("MORF__CAP_BUTT", "MORF__CAP_ROUND", "MORF__CAP_SQUARE");
    case SORT_JOIN:
        CHOICE("MORF__JOIN_MITER", "MORF__JOIN_ROUND", "MORF__JOIN_BEVEL");
    case SORT_RULE:
        CHOICE("MORF__NONZERO", "MORF__EVENODD");
    case SORT_MASKING:
        CHOICE("MORF__MASK_OFF", "MORF__MASK_ON", "MORF__MASK_INVERT");
    case SORT_OBJECT:
    case SORT_PATH:
    case SORT_COUNT:
    case SORT_BLEND:
    case SORT_TEXTURE:
    case SORT_LIGHT:
    case SORT_FONT:
    case SORT_STRING:
        return (struct sort_info){0};
    case SORT_SETTING:
        return (struct sort_info){.shift = MORF_FIXED_BITS};
    case SORT_FIXED:
    case SORT_LENGTH:
        return (struct sort_info){.morphs = true, .shift = MORF_FIXED_BITS};
    case SORT_ANGLE:
        return (struct sort_info){.morphs = true, .shift = MORF_ANGLE_BITS};
    case SORT_MAGNI:
        return (struct sort_info){.morphs = true, .shift = MORF_MAGNI_BITS};
    case SORT_OPACITY:
        return (struct sort_info){.morphs = true, .shift = MORF_OPACITY_BITS, .ceiling = 1};
    case SORT_LEVEL:
        return (struct sort_info){.morphs = true, .shift = MORF_LEVEL_BITS - 8, .ceiling = 256};
    case SORT_BYTE:
        return (struct sort_info){.morphs = true, .ceiling = 255};
    }
    abort();
}

int32_t stored_number(double value, unsigned shift)
{
    /* Halves go up, so that values a whole number apart stay so. */
    return (int32_t)fmax(-INT32_MAX, fmin(floor(ldexp(value, (int)shift) + 0.5), INT32_MAX));
}
