/* An object's state is a set of channels, each one number. A mode gives values to some of them. */
#ifndef GEN_MODEL_CHANNEL_H
#define GEN_MODEL_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

enum shade { SHADE_OFF, SHADE_GLOSS, SHADE_DIFFUSE };

/* What a channel holds. The model keeps values in the script's own units. */
enum sort {
    /* These change at once, and never morph. */
    SORT_FLAG,
    SORT_COUNT,   /* a whole number from 0 to 255 */
    SORT_SETTING, /* any number */
    SORT_BLEND,   /* a MORF_BLEND byte, or MORF_BLEND_OFF */
    SORT_FLIP,    /* MORF_FLIP bits */
    SORT_SHADE,   /* enum shade */
    SORT_ALIGN,   /* enum morf__align */
    SORT_PAINT,   /* enum morf__paint_form */
    SORT_CAP,
    SORT_JOIN,
    SORT_RULE,
    SORT_MASKING,

    /* References do too: each is an index into one of the script's lists, or -1. */
    SORT_TEXTURE,
    SORT_LIGHT, /* an object */
    SORT_OBJECT,
    SORT_PATH,
    SORT_FONT,
    SORT_STRING,

    /* These are numbers, and morph. */
    SORT_FIXED,  /* any number */
    SORT_LENGTH, /* one that may be stored as a morf_coord: see the slot's shift */
    SORT_ANGLE,
    SORT_MAGNI,
    SORT_OPACITY, /* 0 to 1 */
    SORT_LEVEL,   /* 0 to 256 */
    SORT_BYTE,    /* 0 to 255 */
};

struct sort_info {
    bool morphs;
    uint8_t shift;            /* the bits of fraction with which generated code stores it */
    uint16_t ceiling;         /* a curve that overshoots stops at 0 and at this; 0 if it does not */
    const char *const *words; /* for a choice, the C for each of its values; else NULL */
};

struct sort_info sort_info(enum sort sort);

enum channel {
#define ROW(id, name, sort, initial, property) id,
#include "model/channels.def"
#undef ROW
    CHANNEL_KINDS
};

#define CHANNEL_FIRST_RARE (CHANNEL_SOURCE + 1)
#define RARE_CHANNELS (CHANNEL_X - CHANNEL_FIRST_RARE)
#define CHANNELS_PER_VERTEX (CHANNEL_KINDS - CHANNEL_X)
_Static_assert(CHANNEL_X + 5 == CHANNEL_ALPHA && CHANNEL_ALPHA + 1 == CHANNEL_KINDS,
               "a new channel goes before those of vertex 0");

/* A row of channels.def. */
struct channel_info {
    const char *name;
    enum sort sort;
    double initial;
    const char *property;
};

extern const struct channel_info CHANNELS[CHANNEL_KINDS];

/* An enum channel, or one of a later vertex. */
typedef uint32_t channel_id;

static inline channel_id channel_of_vertex(enum channel kind, uint32_t vertex)
{
    return kind + vertex * CHANNELS_PER_VERTEX;
}

static inline uint32_t channel_vertex(channel_id channel)
{
    return channel < CHANNEL_X ? 0 : (channel - CHANNEL_X) / CHANNELS_PER_VERTEX;
}

static inline enum channel channel_kind(channel_id channel)
{
    return (enum channel)(channel - channel_vertex(channel) * CHANNELS_PER_VERTEX);
}

static inline const struct channel_info *channel_info(channel_id channel)
{
    return &CHANNELS[channel_kind(channel)];
}

static inline enum sort channel_sort(channel_id channel)
{
    return channel_info(channel)->sort;
}

static inline bool channel_is_rare(channel_id channel)
{
    return channel >= CHANNEL_FIRST_RARE && channel < CHANNEL_X;
}

/* Whether it morphs. */
static inline bool channel_is_number(channel_id channel)
{
    return sort_info(channel_sort(channel)).morphs;
}

static inline bool channel_is_byte(channel_id channel)
{
    return channel_sort(channel) == SORT_BYTE;
}

static inline bool channel_is_angle(channel_id channel)
{
    return channel_sort(channel) == SORT_ANGLE;
}

/* A number in the script's units, as it is stored with so many bits of fraction. */
int32_t stored_number(double value, unsigned shift);

#endif
