/* Text in other encodings. */
#ifndef GEN_BASE_RECODE_H
#define GEN_BASE_RECODE_H

#include "base/input.h"

bool has_utf16_mark(struct input_file file);

/* Makes a file UTF-8. False if iconv does not know the encoding, or the bytes are not in it. */
bool recode(struct arena *arena, struct input_file *file, const char *encoding);

#endif
