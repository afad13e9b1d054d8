/* The keys that a layout takes. An encoder gives the first two, and its button ENTER. */
#ifndef MORF_KEY_H
#define MORF_KEY_H

enum morf_key {
    MORF_KEY_NEXT,
    MORF_KEY_PREVIOUS,
    MORF_KEY_LEFT,
    MORF_KEY_RIGHT,
    MORF_KEY_UP,
    MORF_KEY_DOWN,
    MORF_KEY_ENTER,
    MORF_KEY_BACK
};

#endif
