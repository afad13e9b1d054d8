/* Lottie files, turned into script. docs/internals/text-and-lottie.md has the steps. */
#ifndef GEN_LOTTIE_LOTTIE_H
#define GEN_LOTTIE_LOTTIE_H

#include "base/input.h"

/* Red, green, blue and alpha, from 0 to 255. The alpha of `from` is not compared. */
struct lottie_swap {
    struct location at;
    double from[4], to[4];
};

struct lottie_request {
    struct location at; /* where faults are reported */
    const char *path;
    const char *component; /* its name; or NULL for a whole script, with a `screen` */
    double width, height;  /* or 0: the animation's own */
    LIST(struct lottie_swap) swaps;
    bool is_lenient;
};

/* Whether the path ends in .json or .lottie. */
bool is_lottie_path(const char *path);

/* The file's name without its folder and ending. */
const char *lottie_stem(struct arena *arena, const char *path);

/* The script's text, in diag's arena, or NULL after reporting errors. */
const char *lottie_script(struct diag *diag, const struct lottie_request *request);

#endif
