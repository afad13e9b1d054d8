/* What the names of a sheet's frames say. Aseprite's own are `TITLE (LAYER) #TAG NUMBER.aseprite`,
 * with the parts that apply, but a user may give any format. */
#ifndef GEN_SHEET_LABELS_H
#define GEN_SHEET_LABELS_H

#include "sheet/sheet.h"

struct frame_label {
    size_t tag;          /* the first of the name that the frame's name holds, or NONE */
    size_t number;       /* or NONE */
    const char *stem;    /* the name less its extension and number */
    const char *rest;    /* and less the tag as well, with no spaces or empty # at its end */
    bool is_of_a_sprite; /* it ends in .aseprite or .ase */
    bool is_usual;       /* and before that comes a space and the number, with no padding */
};

/* One for each frame. */
struct frame_label *label_frames(const struct sheet *sheet);

/* In the hash form the order of the keys is that of the frames, but a tool that sorts keys puts
 * "run 10" before "run 2". This puts frames and labels back in order, where the names show it. */
void restore_order(struct sheet *sheet, struct frame_label *labels);

bool have_one_rest(const struct frame_label *labels, size_t count);

/* Whether the names are those of several layers; `layers` is the array in "meta", or NULL. */
bool names_several_layers(const struct sheet *sheet, const json_t *layers);

#endif
