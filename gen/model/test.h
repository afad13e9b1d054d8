/* The `test` blocks of a checked script. */
#ifndef GEN_MODEL_TEST_H
#define GEN_MODEL_TEST_H

#include "base/diag.h"

/* What `target` indexes, and the other fields that a cue uses. */
enum cue_kind {
    CUE_PLAY,         /* action */
    CUE_REQUEST,      /* action */
    CUE_STOP,         /* action */
    CUE_SEEK,         /* action; value is ticks */
    CUE_WAIT,         /* value is ticks */
    CUE_INPUT,        /* input; value */
    CUE_CLIP,         /* object; value is the clip */
    CUE_REQUEST_CLIP, /* object; value is the clip */
    CUE_RAISE,        /* call */
    CUE_LOWER,        /* call */
    CUE_SCREEN,       /* x and y are its width and height */
    CUE_PERFORM,      /* loaded action; value is an instance's root, or MORF_NONE */
    CUE_SET,          /* object; `part` says the rest */
    CUE_PRESS,        /* numbers are x and y */
    CUE_POINT,        /* the same; the pointer stays up or down */
    CUE_RELEASE,      /* where the pointer is */
    CUE_TAP,          /* object */
    CUE_WHEEL,        /* numbers */
    CUE_KEY,          /* value is an enum morf_key */
    CUE_ITEMS,        /* the root of a recycled array's first instance; value */

    CUE_FIRST_EXPECT,
    CUE_EXPECT_AT = CUE_FIRST_EXPECT, /* object; numbers are x and y */
    CUE_EXPECT_VISIBLE,               /* object */
    CUE_EXPECT_HIDDEN,                /* object */
    CUE_EXPECT_TEX,                   /* object; text is the texture's name */
    CUE_EXPECT_STRING,                /* object; text */
    CUE_EXPECT_COLOR,                 /* object; numbers */
    CUE_EXPECT_SIZE,                  /* object; numbers */
    CUE_EXPECT_INPUT,                 /* input; value */
    CUE_EXPECT_PIXEL,   /* x and y; numbers are the colour, and value how far off it may be */
    CUE_EXPECT_PLAYING, /* action, as any_action numbers it */
    CUE_EXPECT_DONE,
    CUE_EXPECT_FOCUS,  /* object, or NONE */
    CUE_EXPECT_SIGNAL, /* signal */
    CUE_EXPECT_PICTURE /* text is a path that can be opened; the file may not exist yet */
};

static inline bool cue_is_gesture(enum cue_kind kind)
{
    return kind >= CUE_PRESS && kind <= CUE_ITEMS;
}

enum { EVERY_VERTEX = -1 };

struct cue {
    enum cue_kind kind;
    struct location at;
    size_t target;
    int32_t value; /* for `set`, the vertex or the texture */
    unsigned part; /* that `set` sets: an EXPOSE bit, or 0 for the text */
    uint32_t x, y;
    double numbers[4];
    const char *text;
};

struct test {
    const char *name;
    struct location at;
    LIST(struct cue) cues;
};

#endif
