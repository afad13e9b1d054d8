/* What the parts of the checker share. load.c shows the order in which they run. */
#ifndef GEN_CHECK_CHECKER_H
#define GEN_CHECK_CHECKER_H

#include "check/names.h"
#include "model/script.h"
#include "parse/colors.h"
#include "parse/values.h"

enum { MAX_VERTICES = 4096, MAX_CHANNELS = CHANNEL_X + MAX_VERTICES * CHANNELS_PER_VERTEX };

/* Sets of object kinds. */
enum {
    ALL_KINDS = KINDS_WITH(0),
    DRAWN_KINDS = KINDS_WITH(TRAIT_DRAWS),
    LINE_KINDS = KINDS_WITH(TRAIT_LINE),
    TEXTURED_KINDS = KINDS_WITH(TRAIT_TEXTURED),
    SIZED_KINDS = KINDS_WITH(TRAIT_SIZED),
    PICTURE_KINDS = KINDS_WITH(TRAIT_SIZED | TRAIT_TEXTURED), /* a texture can give their size */
    SHAPE_KINDS = KINDS_WITH(TRAIT_SHAPE) | LINE_KINDS,
    BOXED_KINDS = KINDS_WITH(TRAIT_BOXED),
    TURNING_KINDS = KINDS_WITH(TRAIT_TURNS),
};

static inline bool is_one_of(const struct object *object, unsigned kinds)
{
    return kinds >> object->kind & 1;
}

struct shown_string {
    const struct node *text;
    size_t font;     /* that the same mode names, or NONE */
    bool is_pattern; /* it follows `in` */
};

struct matte_use {
    const struct node *name;
    size_t source;
};

/* What the checker knows of an object beyond the model. Each node may be NULL. */
struct object_facts {
    const char *kind_name;
    unsigned ancestors;
    struct names modes;
    const struct node *status; /* the name in it, which its modes follow */
    const struct node *expose;
    const struct node *fading;   /* its first `opacity` below 1 */
    const struct node *unfading; /* its first blend that ignores As */
    bool has_clips;              /* even if their flipbook is unknown */
    bool has_body;               /* so its mode 0 is `rest` */
    bool sees_through;           /* it has a "#..." with an alpha below ff */
    enum color_use color_use;    /* in a mode that has neither `tex` nor `texoff` */
    LIST(struct matte_use) mattes;
    bool owns_string; /* a track or a bind sets its string */
    bool is_linear, is_scaling, is_turned;
    LIST(struct shown_string) strings;
    const struct node *number; /* of a bind that shows one */
};

struct checker {
    struct diag *diag;
    struct arena *arena;
    const struct tree *tree;
    struct script *script;
    struct object_facts *facts; /* one for each object */
    struct names objects, actions, inputs, flipbooks, fonts, languages, tests;
    struct names named_fonts; /* in the order in which modes first name them */
    struct names loaded;      /* actions that go into the bank */
    struct names textures;    /* those that are declared, which come first among the art's */
    struct names layers, signals, calls, strings;
    struct names *clips; /* for each flipbook */

    struct map paths, path_kins; /* by their text, and by their commands */

    const struct node *reftri; /* the latest, or NULL */
    struct map source_indices;
    LIST(struct art_source *) sources;

    const struct catalogue **catalogues; /* by language; NULL for one that has none */
    bool lists_strings;
    size_t font_texels, chunk_bytes;
    struct draft *draft; /* room to build a mode in */
    struct rest_maker *rest_maker;
    size_t work;
    size_t earlier_errors; /* that diag had before this script */
    bool too_large;
    /* Lines, tracks or art were dropped after errors. Checks that complain of something missing or
     * unused must then keep quiet, since it may have been among those. */
    bool has_gaps;
};

/* Sizes an empty list in one go, since a script may give it millions of items. */
#define RESERVE(arena, list, room)                                                                 \
    ((list).capacity = (room), (list).at = arena_alloc((arena), (list).capacity, sizeof *(list).at))

bool checker_has_failed(const struct checker *checker);

/* Whether checking should stop, because further errors would not be shown or would not help. */
bool checker_is_done(const struct checker *checker);

/* Counts values that the script sets. Short text can set a great many, and each takes time in
 * every stage. Returns false, after one error, once there are too many. */
bool checker_spend(struct checker *checker, struct location at, size_t values);

/* objects.c */
void check_objects(struct checker *checker);
unsigned exposed_part(script_token_kind_t word); /* an EXPOSE bit, or 0 */
void check_fading(struct checker *checker);

/* modes.c: `declared` is the number of objects that come before the status. */
void check_status(struct checker *checker, const struct node *status, size_t declared);

/* draft.c: for qsort. */
int compare_channels(const void *left, const void *right);

/* rest.c: each gives a mode that the script does not have, or NONE after an error. */
size_t add_mode(struct checker *checker, struct object *object, struct mode mode);

/* What a body's `rest` means at `at`, in a track or bind that names these modes. */
size_t narrow_rest(struct checker *checker, size_t index, const size_t *modes, size_t count,
                   struct location at);

/* actions.c */
void check_actions(struct checker *checker);
size_t check_layer(struct checker *checker, const struct node *name); /* of that action */
const struct ease *check_ease(struct checker *checker, const struct node *curve);

/* The action that `name` starts after one on `layer`, or NONE after an error. Loaded actions are on
 * the layer NONE. */
size_t check_then(struct checker *checker, const struct node *name, size_t layer);

/* instances.c */
void arrange_members(struct checker *checker); /* sorts the names that arrays have made */
void check_instances(struct checker *checker);
void check_members(struct checker *checker);

/* loaded.c */
bool is_loaded_action(const struct node *statement);
void check_loaded_limits(struct checker *checker);
void check_perform(struct checker *checker, const struct node *name, struct cue *cue);

/* Its place among the loaded actions or among the others, or NONE after an error. */
size_t check_action_name(struct checker *checker, const struct node *name, bool loaded);

/* moves.c */
const struct move *check_move(struct checker *checker, const struct node *node, size_t object,
                              size_t layer);

/* timing.c */
void check_timing(struct checker *checker);

/* inputs.c */
void check_inputs(struct checker *checker);

/* owners.c */
void check_owners(struct checker *checker);

/* idle.c */
void check_idle_lines(struct checker *checker);

/* layout.c */
void check_layout(struct checker *checker);

/* textures.c */
void check_declared_textures(struct checker *checker);
void check_starting_blends(struct checker *checker);
void check_reftri(struct checker *checker, const struct node *reftri);
size_t check_texture(struct checker *checker, const struct node *name); /* NONE after an error */
const char *check_path(struct checker *checker, const struct node *path);

/* uses.c */
void note_texture_uses(struct checker *checker);

/* flipbooks.c */
void check_flipbook(struct checker *checker, const struct node *node);
void check_chunk(struct checker *checker, const struct node *node);

/* The clip that `name` means for the object, or NONE after an error. */
size_t check_clip(struct checker *checker, size_t object, const struct node *name);

/* fonts.c */
size_t check_font_use(struct checker *checker, const struct node *name); /* NONE after an error */
bool has_default_font(const struct object *object); /* text whose first mode names none */

/* languages.c */
void declare_language_input(struct checker *checker);
void limit_language_input(struct checker *checker, struct input *input);
void check_languages(struct checker *checker);
void check_pattern(struct checker *checker, size_t object, const struct node *pattern);

/* texts.c */
void check_texts(struct checker *checker);

/* cues.c */
void check_tests(struct checker *checker);

#endif
