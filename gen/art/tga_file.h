/* Truevision TGA, in which BMFont saves its pages unless told otherwise. */
#ifndef GEN_ART_TGA_FILE_H
#define GEN_ART_TGA_FILE_H

#include "art/picture.h"

/* Grey or true colour, plain or run-length coded. Gives the fault, or NULL. */
const char *tga_file_read(struct arena *arena, struct input_file file, struct picture *picture);

#endif
