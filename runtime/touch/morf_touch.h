/* Private: the pointer, scrolling and keys, for the generated code of a script that takes them. */
#ifndef MORF_TOUCH_H
#define MORF_TOUCH_H

#include "morf_core.h"
#include "morf_key.h"

MORF_BEGIN_DECLS

/* What generated code is told. The members that `when` reads are up to date by then. */
enum morf__touch_event {
    MORF__ON_PRESS, /* these six are a body's events */
    MORF__ON_RELEASE,
    MORF__ON_TAP,
    MORF__ON_HOLD,
    MORF__ON_FOCUS,
    MORF__ON_BLUR,
    MORF__ON_BACK,
    MORF__ON_STATE, /* the object became pressed, hovered, focused or edited, or stopped being so */
    MORF__ON_ITEM   /* the recycled instance with this root took another item */
};

typedef struct morf__touch {
    uint16_t pressed, hovered, focused, editing; /* for `when`: each an object plus 1, or 0 */
} morf__touch;

MORF_END_DECLS

#endif
