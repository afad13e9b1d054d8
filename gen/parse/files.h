/* A script's files, each of which is read and parsed once. */
#ifndef GEN_PARSE_FILES_H
#define GEN_PARSE_FILES_H

#include "base/embedded.h"
#include "parse/parser.h"

struct script_file {
    struct node *statements;
    const struct inclusion *reader; /* the line that it was parsed for */
    const struct inclusion *owner;  /* the first that the expansion came to, or NULL */
    size_t weight;                  /* bytes of its tokens */
    bool has_only_constants;
    bool is_gathered;
};

/* Start one with its first four fields. */
struct files {
    struct diag *diag;
    struct tree *tree;
    const char *encoding;
    bool is_lenient;       /* with a main file that is Lottie */
    bool are_broken;       /* a file, a declaration or a block fell to an error */
    struct token_log *log; /* or NULL. With one, syntax errors go there and are not reported */

    struct map keywords, known_paths, known_files;
    LIST(struct script_file *) all;
};

/* Each gives a file, which after an error may be empty. */
struct script_file *read_main_file(struct files *files, const char *path);
struct script_file *read_included_file(struct files *files, const struct inclusion *inclusion,
                                       const struct node *path);

/* Parses text that the command carries or has written, as if a line at `cause` included it. */
struct script_file *read_given_file(struct files *files, const struct inclusion *inclusion,
                                    const struct source *source, struct location cause);

/* Whether it is one that the command carries, such as "morf:widgets". */
bool is_library(const struct source *source);

/* The text of one, or NULL. */
const struct embedded_file *library_named(struct arena *arena, const char *name);

/* A constant's value that stands in no file, and that messages say is in `title`. If `is_text`, it
 * is a string with no quotes. NULL after an error. */
struct node *read_value(struct files *files, const char *title, const char *text, bool is_text);

#endif
