/* A script file's bytes as text. */
#ifndef GEN_PARSE_DECODE_H
#define GEN_PARSE_DECODE_H

#include "base/input.h"

/* Sets the source's text: valid UTF-8 with no BOM and no zero byte. False after an error. */
bool decode_source(struct diag *diag, struct input_file file, const char *encoding,
                   const struct expansion *via, struct source *source);

#endif
