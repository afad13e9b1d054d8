/* From a script's files to a tree that holds only plain statements and values. */
#ifndef GEN_PARSE_PARSE_H
#define GEN_PARSE_PARSE_H

#include "parse/tree.h"

struct parse_options {
    const char *encoding;           /* for iconv; NULL for UTF-8 */
    const char *const *definitions; /* NAME=VALUE, to replace the values of constants */
    size_t definition_count;
    bool is_lenient; /* with a Lottie file that stands for the script */
};

/* Reads the script, does away with `include`, `const`, `for`, `if`, components and bodies, and puts
 * names into NFC. Every value is then a TOK_NUMBER, TOK_TIME, TOK_DEGREES, TOK_COMPUTED, TOK_BRACE
 * or TOK_QUOTED, or a TOK_FAULTY that has been reported. Reports errors, and returns whether the
 * tree is still worth checking. */
bool parse_script(struct diag *diag, const char *path, struct parse_options options,
                  struct tree *tree);

#endif
