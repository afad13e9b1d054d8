/* What the steps of one import share, and forgiving access to its JSON. */
#ifndef GEN_LOTTIE_IMPORTER_H
#define GEN_LOTTIE_IMPORTER_H

#include <jansson.h>

#include "lottie/lottie.h"

enum {
    LOTTIE_FILE_MAX = 32 << 20,
    LOTTIE_NESTING_MAX = 48, /* of precomps, of parents, of mattes and of groups */
};

struct importer {
    struct diag *diag;
    struct arena *arena; /* lasts for this import only */
    const struct lottie_request *request;
    bool failed;

    json_t *root;
    struct zip *archive; /* or NULL */
    struct map assets;   /* places in the root's "assets", by id */

    const char **images; /* by asset, once they have been asked for */
    bool is_old;         /* from before Bodymovin 5 */

    double rate;       /* frames a second */
    double first;      /* the frame of tick 0 */
    uint32_t duration; /* in ticks */
    double width, height;

    bool *swaps_used;
    size_t work, memory, elements;
    unsigned visit; /* marks what a walk over varyings has seen */
};

/* Reports a fault of the file, unless one has been. The text follows the file's name. */
PRINTF_LIKE(2, 3) void importer_fail(struct importer *importer, const char *format, ...);

/* These count steps of arithmetic and bytes against limits, and are false after any fault. */
bool importer_spend(struct importer *importer, size_t work);
bool importer_hold(struct importer *importer, size_t bytes);

/* The index of the asset that a layer refers to, or NONE; and the asset at an index, or NULL. */
size_t importer_find_asset(struct importer *importer, const json_t *layer);
const json_t *importer_asset(const struct importer *importer, size_t asset);

/* A number, quoted or not, a boolean or the first of a list, held within ten million. */
double lottie_number(const json_t *value, double otherwise);
double lottie_field(const json_t *object, const char *key, double otherwise);
bool lottie_flag(const json_t *object, const char *key);
/* Empty if it is missing. */
const char *lottie_text(const json_t *object, const char *key);
bool lottie_is(const json_t *item, const char *type);

/* Text from the file, made fit to stand between quotes in a script or a message. */
const char *lottie_quotable(struct arena *arena, const char *text);
const char *lottie_name(struct importer *importer, const json_t *object, const char *otherwise);

enum layer_type { LAYER_PRECOMP, LAYER_SOLID, LAYER_IMAGE, LAYER_NULL, LAYER_SHAPE, LAYER_TEXT };

/* file.c. Sets `root`, and `archive` for a .lottie file; both are for importer_close to free. */
bool importer_open(struct importer *importer, struct input_file file);
void importer_close(struct importer *importer);
/* An image asset as a data URI, or NULL if its picture is not in the file. */
const char *importer_image(struct importer *importer, size_t asset);

/* survey.c. Reports what cannot be drawn. False if that, or the file's structure, is an error. */
bool importer_survey(struct importer *importer);

/* A composition's layers, and the places among them that each refers to, or NONE. */
struct layer_links {
    size_t parent, matte;
    bool is_matte;
};

struct layer_links *link_layers(struct importer *importer, const json_t *layers);

#endif
