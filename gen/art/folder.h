/* Files that were saved on another system: Windows may give `.PNG` for `.png`, and macOS
 * decomposes the accents in a name. */
#ifndef GEN_ART_FOLDER_H
#define GEN_ART_FOLDER_H

#include "base/input.h"

/* Zero has listed no folder yet. */
struct folders {
    struct map known;
    LIST(struct listing) listings;
};

/* The path itself if there is such a file, else that of one whose name differs only in Unicode
 * normal form or in the case of its extension, else NULL. */
const char *folder_find(struct diag *diag, struct folders *folders, const char *path);

/* "Did you mean" for a PNG file that folder_find did not find; names come without extension. */
const char *folder_suggest(struct diag *diag, struct folders *folders, const char *path);

/* What follows the last '/' or '\'. */
const char *base_name(const char *path);

/* A name less the extension of a picture or a sheet. One such as "button.hover" keeps its end. */
const char *without_extension(struct arena *arena, const char *name);

/* UTF-8 in normal form C; a copy of the bytes if they are not UTF-8. */
char *normal_name(struct arena *arena, const char *name);

/* The file, less the byte order mark that Windows may have put before its text. */
struct input_file without_bom(struct input_file file);

#endif
