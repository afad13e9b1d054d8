/* A checked script: what the front end gives to every later stage. Names are resolved to indices
 * into the lists here, every limit holds, and lines that mean nothing are gone. */
#ifndef GEN_MODEL_SCRIPT_H
#define GEN_MODEL_SCRIPT_H

#include "base/map.h"
#include "model/art.h"
#include "model/channel.h"
#include "model/instance.h"
#include "model/kind.h"
#include "model/layout.h"
#include "model/states.h"
#include "model/test.h"
#include "model/text.h"
#include "model/touch.h"
#include "path/path.h"

/* The limit of a coordinate or a size, above and below 0. */
enum { MAX_LENGTH = 16383 };

struct setting {
    channel_id channel;
    double value;
};

struct mode {
    const char *name;
    struct location at;
    /* By rising channel, each once, with all that a line implies: `tex` also sets uv, uvsize and,
     * if the object takes its size from its texture, the size. */
    LIST(struct setting) settings;
};

/* The program's part of an object. Position and colour are those of all its vertices. */
enum {
    EXPOSE_POSITION = 1,
    EXPOSE_COLOR = 2,
    EXPOSE_TEX = 4,
    EXPOSE_VISIBLE = 8,
    EXPOSE_SIZE = 16,
    EXPOSE_ANGLE = 32,
    EXPOSE_OPACITY = 64,
    EXPOSE_MOTION = 128 /* to loaded actions; it has no setter */
};

struct object {
    const char *name;
    struct location at;
    enum object_kind kind;
    size_t parent; /* an earlier object, or NONE */
    size_t id;     /* the program's number for it, by which an array's objects are in a row */
    size_t twin;   /* the first of its twins (see instance.h), or else itself */
    const struct member *member; /* NULL unless a `use` has made it */
    uint32_t vertex_count;
    uint32_t chars;    /* of a text object; 0 if it shows only what the script gives it */
    struct text *text; /* NULL for other kinds */
    size_t flipbook;   /* or NONE */
    unsigned exposed;
    bool has_width, has_height; /* a mode or the program sets it */
    bool sized_by_texture;      /* a sprite or spin that lacks one of those two */
    bool is_shape;              /* it is smooth */
    bool has_fill, has_stroke;  /* some mode has that line */
    bool may_mask;              /* its descendants */
    bool is_matte;              /* of some object, and so not drawn itself */
    bool starts_blending;       /* with `blend normal`, whatever its kind */
    bool has_size_forms[2];     /* its width, and its height, is not always in pixels */
    bool starts_fitting;        /* with `size fit`, unless its first mode says otherwise */
    bool is_laid_out;           /* some mode has `stack`, `dock`, `mirror`, `%` or `fit` */
    unsigned asks;              /* ASKS_ bits */
    LIST(struct mode) modes;    /* none if it has no `status` */
    struct touch touch;
};

/* The default of a channel, for this kind of object. */
double channel_default(enum object_kind kind, channel_id channel);

/* That of the object's first mode, or else the default. */
double starting_value(const struct object *object, channel_id channel);

/* Whether any of its modes gives the channel a value; and whether it starts with this one, and no
 * mode gives another. */
bool some_mode_sets(const struct object *object, channel_id channel);
bool modes_agree_on(const struct object *object, channel_id channel, double value);

static inline bool has_twins(const struct object *object)
{
    return object->member && object->member->has_twins;
}

/* Whether `tex` sets CHANNEL_WIDTH or CHANNEL_HEIGHT. */
static inline bool takes_texture_side(const struct object *object, channel_id side)
{
    return object->sized_by_texture &&
           !(side == CHANNEL_WIDTH ? object->has_width : object->has_height);
}

/* Whether it is a window whose second corner is given by its size, and not by vertex 1. */
static inline bool is_sized_window(const struct object *object)
{
    return object->kind == KIND_WINDOW && (object->has_width || object->has_height);
}

/* The value that a mode gives to a channel, or NULL. */
const struct setting *mode_setting(const struct mode *mode, channel_id channel);

enum turning { TURN_RIGHT, TURN_LEFT, TURN_DIRECT };

struct ease {
    enum { EASE_LINEAR, EASE_BEZIER, EASE_STEPS } kind;
    double x1, y1, x2, y2; /* x within 0 to 1, y within ±8 */
    uint32_t steps;        /* 1 to 65,535 */
    bool is_fine;          /* its table follows the curve more closely than usual */
};

struct motion {
    channel_id channel; /* X, Y, DEPTH or one of the three angles; each once in a move */
    bool has_at, has_vel, has_bounce, has_acc;
    double at, vel, bounce, acc;
};

struct until {
    enum { UNTIL_POSITION, UNTIL_SPEED, UNTIL_TIME, UNTIL_CALL } kind;
    struct location at;
    channel_id channel; /* one that the move lists */
    double value;
    uint32_t ticks;
    size_t call;
    size_t then; /* an action of the same layer, or NONE */
};

struct move {
    LIST(struct motion) motions;
    LIST(struct until) untils; /* 255 at most */
};

/* The curve along which a morf takes vertex 0. Its mode has both x and y. */
struct via {
    double handles[2][2]; /* for x and for y: the offsets from the start, and from the end */
};

enum step_kind {
    STEP_WAIT, /* never of no time */
    STEP_SET,  /* `morf 0` too */
    STEP_MORF,
    STEP_SIGNAL,
    STEP_CLIP,
    STEP_MOVE,
    STEP_REPEAT,
    STEP_END_REPEAT
};

struct step {
    enum step_kind kind;
    struct location at;
    uint32_t ticks;
    uint32_t count; /* of a repeat: at least 1, or 0 for ever */
    size_t target;  /* the object's mode, the signal, the clip, or the other end of the repeat */
    /* On a `set`: 1 + the mode that a morf goes to next, from a paint, dash or path that is known
     * only at run time; else 0. See put_preparation. */
    size_t prepares;
    enum turning turning;
    const struct ease *ease; /* NULL if linear */
    const struct via *via;   /* NULL if straight */
    const struct move *move;
};

struct track {
    struct location at;
    size_t object;
    LIST(struct step) steps; /* flat: a repeat is its two ends with the body between */
    bool shares;             /* another track of the action has one of its properties too */
    bool is_watched;         /* it hides or disables what touch or a `when` must see at once */
};

static inline bool step_takes_time(const struct step *step)
{
    return step->kind == STEP_WAIT || step->kind == STEP_MORF || step->kind == STEP_MOVE;
}

static inline bool step_has_mode(const struct step *step)
{
    return step->kind == STEP_SET || step->kind == STEP_MORF;
}

static inline bool track_has_via(const struct track *track)
{
    EACH (step, track->steps) {
        if (step->via)
            return true;
    }
    return false;
}

struct action {
    const char *name;
    struct location at;
    const struct member *member;
    size_t layer;
    size_t then; /* or NONE; for `loop`, itself */
    bool locked;
    LIST(struct track) tracks;
};

struct stop {
    int32_t value;
    size_t mode;
};

struct bind {
    struct location at;
    size_t object;
    LIST(struct stop) stops; /* rising, all with the same channels; none for `number` */
    uint32_t digits, decimals;
};

struct input {
    const char *name;
    struct location at;
    const struct member *member;
    int32_t start;
    int32_t low, high; /* of its values: its `range`, 0 to `wrap` - 1, or all */
    bool wraps;
    uint32_t chase;          /* ticks, or 0 */
    const struct ease *ease; /* of the chase; NULL if linear */
    LIST(struct bind) binds;
    bool is_watched;       /* a `when` or an `on` tests it */
    bool has_watched_bind; /* see the `is_watched` of a track */
};

static inline bool has_vertex_colors(const struct object *object)
{
    return kind_has(object->kind, TRAIT_LINE) && !object->is_shape;
}

/* The paint of a shape that `color` stands for. */
static inline enum channel colored_paint(const struct object *object)
{
    return object->has_stroke && !object->has_fill ? CHANNEL_STROKE : CHANNEL_FILL;
}

/* The value that an input takes when it is set to this one. */
int32_t input_held(const struct input *input, int32_t value);

/* Each `data` string, once. */
struct known_path {
    const char *object, *mode; /* the first that have it; NULL if later lines always replace it */
    struct path path;
    /* A number that paths share if they have the same commands, and so can morph into each
     * other. */
    size_t kin;
};

struct script {
    const struct source *source;
    uint32_t screen_width, screen_height;
    bool is_resizable;
    LIST(struct object) objects;
    LIST(struct action) actions;
    LIST(struct action) loaded; /* on no layer; each `then` is one of these too */
    LIST(struct input) inputs;
    struct states states;
    /* Each in the order of first mention, and 65,535 at most. */
    LIST(const char *) layers, signals, calls;
    LIST(struct string) strings;
    LIST(struct stored_phrase) phrases;
    LIST(struct language) languages;
    LIST(struct message) messages; /* only if they were asked for */
    bool composes;                 /* whether setters put text into NFC, and with what */
    LIST(morf__composition) compositions;
    LIST(struct known_path) paths;
    struct members members[MEMBER_KINDS];
    LIST(struct instance) instances;
    LIST(struct array) arrays;
    LIST(struct test) tests;
    bool takes_keys; /* even if nothing can have the focus */
    struct art art;
    const struct arrangement *arrangement; /* see layout/layout.h; NULL if there is no layout */
};

#endif
