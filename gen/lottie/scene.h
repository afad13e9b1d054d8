/* The tree of elements that is built from the layers, tidied, and written as objects. */
#ifndef GEN_LOTTIE_SCENE_H
#define GEN_LOTTIE_SCENE_H

#include "base/buffer.h"
#include "lottie/outlines.h"

/* Each is a mode line, or a part of one. The first five apply to the children, last first. */
enum aspect {
    ASPECT_AT,
    ASPECT_ANGLE, /* in degrees, as is the skew */
    ASPECT_SKEW,
    ASPECT_STRETCH,
    ASPECT_MAGNI,
    ASPECT_SIZE,
    ASPECT_RADIUS,
    ASPECT_DATA, /* see outlines.h */
    ASPECT_FILL, /* see paints.h */
    ASPECT_STROKE_WIDTH,
    ASPECT_STROKE,
    ASPECT_DASH, /* the offset, and then the lengths */
    ASPECT_TRIM_FROM,
    ASPECT_TRIM_TO,
    ASPECT_TRIM_OFFSET,
    ASPECT_OPACITY,
    ASPECT_VISIBLE,
    ASPECT_COUNT
};

enum element_kind {
    ELEMENT_GROUP,
    ELEMENT_WINDOW,
    ELEMENT_RECT,
    ELEMENT_ELLIPSE,
    ELEMENT_PATH,
    ELEMENT_IMAGE,
};

enum masking { MASKS_NOTHING, MASKS_OUTSIDE, MASKS_INSIDE }; /* what it hides */

/* Of two elements that become one, the name with the higher rank is kept. */
enum name_rank { NAMED_FOR_PART, NAMED_FOR_GROUP, NAMED_FOR_LAYER };

struct element_name {
    const char *text;
    enum name_rank rank;
};

struct element {
    enum element_kind kind;
    struct element_name label;
    struct element *parent;
    LIST(struct element *) children;       /* in the order of drawing */
    struct varying *aspects[ASPECT_COUNT]; /* NULL for the default */
    double zoom;                           /* about the most by which its ancestors enlarge it */

    bool is_centered; /* on its origin */
    bool is_evenodd;
    int cap, join; /* from 1, as Lottie numbers them */
    double miter_limit;
    enum masking masking;
    struct element *matte;
    bool inverts_matte;
    bool is_matte;
    size_t image; /* the asset's index */
};

/* Where the next element goes. Transforms that never change get no element: they gather in
 * `matrix`, until they are worked into the numbers of a shape or of a transform that does. */
struct site {
    struct element *parent;
    struct matrix matrix;
    double zoom;
    struct element_name label;
};

struct element *add_element(struct importer *importer, const struct site *site,
                            enum element_kind kind);
/* Adds a group, and moves the site into it. If groups are merged, the first such one's name is
 * kept. */
struct element *enter_group(struct importer *importer, struct site *site);
void site_fade(struct site *site, struct varying *opacity);
/* Gives the matrix a pivot, and leaves of it only an even enlargement. */
void site_settle(struct importer *importer, struct site *site);

/* What an element does to the places of its children. */
struct matrix element_matrix(const struct element *element, struct moment moment);

/* transforms.c. Scales are fractions, and angles degrees. */
struct transform {
    struct varying *position, *angle, *skew, *skew_axis, *scale, *anchor;
};

struct transform transform_read(const struct clock *clock, const json_t *json, bool orients);
struct transform transform_of_copy(const struct transform *step, struct varying *steps);
void site_transform(struct site *site, const struct transform *transform);
struct varying *transform_matrix(const struct transform *transform);

/* layers.c */
void build_layers(const struct clock *clock, struct site site, const json_t *layers);

/* masks.c. Each moves the site to where things are masked so. */
void site_mask(const struct clock *clock, struct site *site, const json_t *masks);
void site_clip(struct importer *importer, struct site *site, struct xy size);

/* shapes.c */
void build_shapes(const struct clock *clock, struct site site, const json_t *items);

/* clips.c. Drops the rectangular masks that hide nothing, and makes the others cheap. */
void simplify_clips(struct importer *importer, struct element *frame);

/* tidy.c. Drops what draws nothing, and makes one element of several where it can. */
void prune_scene(struct element *root);
void tidy_scene(struct importer *importer, struct element *root);

/* write.c */
void write_scene(struct importer *importer, struct element *root, struct buffer *script);

#endif
