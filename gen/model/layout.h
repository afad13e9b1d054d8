/* The values of the channels that lay objects out. */
#ifndef GEN_MODEL_LAYOUT_H
#define GEN_MODEL_LAYOUT_H

/* How CHANNEL_WIDTH or CHANNEL_HEIGHT is meant. */
enum size_form { SIZE_PIXELS, SIZE_PERCENT, SIZE_FIT };

enum stacking { STACK_OFF, STACK_X, STACK_Y };

/* Each is twice the fraction of the room that lies before the child. */
enum across { ACROSS_START, ACROSS_CENTER, ACROSS_END };

enum mirroring { MIRROR_INHERITED, MIRROR_ON, MIRROR_OFF };

/* The channels that layout fills in only for an object that asks for them. */
enum {
    ASKS_BOX = 1,    /* from CHANNEL_BOX_LEFT to CHANNEL_BOX_HEIGHT */
    ASKS_EXTENT = 2, /* CHANNEL_EXTENT_X and CHANNEL_EXTENT_Y */
    ASKS_MIRROR = 4  /* CHANNEL_MIRRORED */
};

#endif
