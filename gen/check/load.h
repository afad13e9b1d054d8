/* The whole front end: scan, parse, check, and read and pack the art. */
#ifndef GEN_CHECK_LOAD_H
#define GEN_CHECK_LOAD_H

#include "model/script.h"

struct load_options {
    const char *encoding; /* for iconv; NULL for UTF-8 */
    unsigned colors;      /* as art_pack takes it */
    bool dither;
    unsigned density;               /* as in `struct art` */
    bool is_lenient;                /* with a Lottie file that stands for the script */
    const char *const *definitions; /* NAME=VALUE, to replace the values of constants */
    size_t definition_count;
    bool lists_strings; /* only `messages` is wanted, so no font or catalogue is read */
};

/* The script, in diag's arena, or NULL after reporting errors. */
struct script *load_script(struct diag *diag, const char *path, struct load_options options);

#endif
