/* The channels of shapes that go together: paints and dashes. Sizes have forms too. */
#ifndef GEN_MODEL_SHAPE_H
#define GEN_MODEL_SHAPE_H

#include "model/channel.h"
#include "morf_paints.h"

enum { STOPS_MAX = MORF__STOPS_MAX, DASHES_MAX = MORF__DASHES_MAX };

/* A paint's channels, counted from CHANNEL_FILL or CHANNEL_STROKE. A plain colour is not among
 * them: see paint_color. A radial gradient has its centre first, and then its focus. */
enum paint_part {
    PAINT_FORM, /* enum morf__paint_form */
    PAINT_STOPS,
    PAINT_X0,
    PAINT_Y0,
    PAINT_X1,
    PAINT_Y1,
    PAINT_RADIUS,
    PAINT_FROM,
    PAINT_TO,
    PAINT_FIRST_STOP, /* each stop is an offset and a colour */
    CHANNELS_PER_STOP = 5,
    PAINT_PARTS = PAINT_FIRST_STOP + STOPS_MAX * CHANNELS_PER_STOP
};

_Static_assert(CHANNEL_STROKE == CHANNEL_FILL + PAINT_PARTS &&
                   CHANNEL_STROKE_RED == CHANNEL_STROKE + PAINT_PARTS,
               "channels.def has each part of each paint");

/* The first channel of a paint's plain colour. The object's own colour is that of its fill, or of
 * its stroke if it never has a fill. */
static inline enum channel paint_color(enum channel paint, bool has_fill)
{
    return paint == CHANNEL_STROKE && has_fill ? CHANNEL_STROKE_RED : CHANNEL_RED;
}

/* Numbers that morph only between modes which agree on their form, and otherwise switch. */
struct formed {
    enum channel form; /* the first of `form_count` channels that switch */
    unsigned form_count;
    enum channel first, end;
    enum channel color; /* the first of four more, or CHANNEL_KINDS for none */
};

/* The fill, the stroke, the dash, the width and the height. */
enum { FORMED_COUNT = 5 };

static inline struct formed formed_group(unsigned group, bool has_fill)
{
    if (group > 2)
        return (struct formed){CHANNEL_WIDTH_FORM + group - 3, 1, CHANNEL_WIDTH + group - 3,
                               CHANNEL_WIDTH + group - 2, CHANNEL_KINDS};
    if (group == 2)
        return (struct formed){CHANNEL_DASHES, 1, CHANNEL_DASH_OFFSET, CHANNEL_DASH + DASHES_MAX,
                               CHANNEL_KINDS};
    enum channel paint = group ? CHANNEL_STROKE : CHANNEL_FILL;
    return (struct formed){paint, 2, paint + PAINT_X0, paint + PAINT_PARTS,
                           paint_color(paint, has_fill)};
}

static inline bool formed_has(struct formed group, channel_id channel)
{
    return (channel >= group.first && channel < group.end) ||
           (group.color != CHANNEL_KINDS && channel >= group.color && channel < group.color + 4U);
}

#endif
