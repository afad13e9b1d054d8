/* Files that stand inside a text, as "data:TYPE;base64,BYTES". */
#ifndef GEN_ART_DATA_URI_H
#define GEN_ART_DATA_URI_H

#include "base/input.h"

bool is_data_uri(const char *text);

/* For a text that is one. */
struct input_file data_uri_read(struct arena *arena, const char *uri);

const char *data_uri_write(struct arena *arena, const char *type, struct input_file file);

#endif
