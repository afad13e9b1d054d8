/* An object's state is a set of channels, each one number. A mode gives values to some of them. */
#ifndef GEN_MODEL_CHANNEL_H
#define GEN_MODEL_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

/* Values are in the script's own units. A reference is an index into the script's list, or -1. */
enum channel {
    /* These switch. */
    CHANNEL_VISIBLE,
    CHANNEL_PRI,      /* 0 to 7: more is stored as 7 */
    CHANNEL_TEXTURE,  /* a reference */
    CHANNEL_PALETTE,  /* a reference to a texture */
    CHANNEL_BLEND,    /* a MORF_BLEND byte, or MORF_BLEND_OFF */
    CHANNEL_ADDALPHA, /* whether CHANNEL_SOURCE applies: every line that sets the blend sets this */
    CHANNEL_LINEAR,
    CHANNEL_FLIP, /* MORF_FLIP bits */
    CHANNEL_CULL,
    CHANNEL_SHADE, /* enum shade; a `shade` line sets this and the next two */
    CHANNEL_GAIN,
    CHANNEL_LIGHT,  /* a reference to an object */
    CHANNEL_FONT,   /* a reference */
    CHANNEL_STRING, /* a reference */
    CHANNEL_ALIGN,  /* enum morf__align */

    /* These are numbers, and morph. */
    CHANNEL_FIRST_NUMBER,
    CHANNEL_WIDTH = CHANNEL_FIRST_NUMBER,
    CHANNEL_HEIGHT,
    CHANNEL_CENTER_X,
    CHANNEL_CENTER_Y,
    CHANNEL_DEPTH,
    CHANNEL_ANGLE,
    CHANNEL_XANGLE,
    CHANNEL_YANGLE,
    CHANNEL_U,
    CHANNEL_V,
    CHANNEL_U_SIZE,
    CHANNEL_V_SIZE,
    CHANNEL_MAGNI,
    CHANNEL_OPACITY,
    CHANNEL_FIX,
    CHANNEL_SOURCE, /* the S of `addalpha` */

    /* Vertex 0; the others follow in the same order. Only lines have colours beyond the first. */
    CHANNEL_X,
    CHANNEL_Y,
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_KINDS
};

enum shade { SHADE_OFF, SHADE_GLOSS, SHADE_DIFFUSE };

#define CHANNELS_PER_VERTEX (CHANNEL_KINDS - CHANNEL_X)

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

static inline bool channel_is_number(channel_id channel)
{
    return channel >= CHANNEL_FIRST_NUMBER;
}

#endif
