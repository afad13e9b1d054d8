/* The mode lines of shapes, masks and mattes. */
#ifndef GEN_CHECK_SHAPES_H
#define GEN_CHECK_SHAPES_H

#include "check/lines.h"

/* shape_lines.c. The first reads as read_numbers does, but leaves a channel alone for `_`. */
line_reader read_some_numbers, read_radii, read_data, read_join, read_dash, read_trim, read_matte;

void warn_if_all_is_left(struct draft *draft, const struct node *line);

/* paints.c */
line_reader read_fill, read_stroke;

/* What `color` does on a shape. */
void set_shape_color(struct draft *draft, const struct node *color);

/* Looks at a line before any of the object's lines is read. */
void survey_shape_line(struct object *object, struct object_facts *facts, const struct node *line);

/* masks.c: refuses mattes in a cycle, and masks that lie too deep. */
void check_masks(struct checker *checker);

/* morphs.c: spells out what paints, dashes and path data do in a `morf` or a bind. */
void spell_out_morphs(struct checker *checker);

#endif
