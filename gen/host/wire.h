/* What the command and the driver, its child process, say to each other. The driver answers each
 * request with any number of records, and then one of the kind WIRE_DONE. */
#ifndef GEN_HOST_WIRE_H
#define GEN_HOST_WIRE_H

#include "morf_core.h"
#include "morf_pen.h"

enum wire_order {
    WIRE_LOAD,    /* piece `target` follows; the answer has its address */
    WIRE_RESTART, /* a fresh layout, with every call lowered */
    WIRE_BANK,    /* one with the loaded actions follows */
    WIRE_PERFORM, /* `value` is the root; answered with a number, 0 if it was refused */
    WIRE_PLAY,
    WIRE_REQUEST,
    WIRE_STOP,
    WIRE_SEEK,
    WIRE_ADVANCE,
    WIRE_INPUT,
    WIRE_RESIZE, /* to `target` by `value` */
    WIRE_CLIP,
    WIRE_REQUEST_CLIP,
    WIRE_RAISE,
    WIRE_LOWER,
    WIRE_SET,   /* a probe_setting follows, and then its text */
    WIRE_TOUCH, /* a probe_touch follows; the answer is a number */

    /* These change nothing. */
    WIRE_FIRST_QUESTION,
    WIRE_READ_INPUT = WIRE_FIRST_QUESTION, /* these three are answered with a number */
    WIRE_READ_BUSY,
    WIRE_READ_NUMBER, /* channel `value` of an object; no answer if it never changes */
    WIRE_INSPECT,     /* the objects, and which of `target` actions and `value` loaded ones play */
    WIRE_DRAW
};

struct wire_request {
    uint32_t order, target;
    int32_t value;
    uint32_t size; /* of the bytes that follow */
};

/* With what follows the header. */
enum wire_kind {
    WIRE_DONE,
    WIRE_ADDRESS, /* a pointer */
    WIRE_EVENT,   /* morf_event */
    WIRE_NUMBER,  /* a double */
    WIRE_PLAYING, /* uint32_t: an action; the loaded ones are counted after the others */
    WIRE_OBJECT,  /* wire_object; the next three kinds belong to it */
    WIRE_LOOK,    /* wire_look */
    WIRE_TEXT,    /* the string, with its zero byte */
    WIRE_CORNER,  /* wire_corner */
    WIRE_PRIMS,   /* all of the morf_prims; the next two kinds belong to them */
    WIRE_PATH,    /* a path's data */
    WIRE_LINK     /* wire_link */
};

struct wire_header {
    uint32_t kind, size;
};

struct wire_object {
    uint32_t object, shown;
    morf_point origin;
};

struct wire_look {
    int32_t texture; /* or -1 */
    morf_fixed u, v, u_size, v_size;
    uint8_t blend, fix, flip, priority;
    uint32_t figure;
};

struct wire_corner {
    morf_point at;
    morf_color color;
};

/* A pointer in a shape or a mask. */
struct wire_link {
    uint32_t offset; /* of its bytes in the list */
    uint32_t target; /* in the table of host/links.h; just past that for the path last sent */
};

#endif
