/* The whole back end: a checked script becomes C. */
#ifndef GEN_EMIT_EMIT_H
#define GEN_EMIT_EMIT_H

#include "base/buffer.h"
#include "model/script.h"

enum art_storage {
    ART_IN_CODE,
    ART_IN_BANK,
    ART_IN_PROBE /* for the host commands: empty arrays to load, and the table of host/probe.h */
};

struct emit_options {
    const char *name; /* --name, or the script's file name less its extension */
    enum art_storage art;
    bool with_lines; /* comments give the lines of the script */
};

struct emitted {
    const char *file_name; /* the files are this with .c, .h, _art.h and .bank */
    const char *prefix;    /* of the symbols */
    struct buffer header, source;
    struct buffer art_header; /* empty unless there is art in code */
};

/* False after reporting why the name cannot be used. */
bool emit_script(struct diag *diag, const struct script *script, struct emit_options options,
                 struct emitted *emitted);

#endif
