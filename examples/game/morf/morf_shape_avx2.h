/* Private: a shape's usual case on a PC, which is the normal blend on 32-bit pixels. Coverage goes
 * straight to the pixels, eight at a time, and gives the same bits as a kernel would. */
#ifndef MORF_SHAPE_AVX2_H
#define MORF_SHAPE_AVX2_H

#include "morf_gradient.h"

MORF_BEGIN_DECLS

#if defined(MORF__HAS_AVX2) && MORF__HAS_GRIDS
#define MORF__HAS_VECTOR_SHAPES

/* Each replaces the `span` that has been chosen, if the case is the usual one. */
void morf__choose_vector_span(morf__output *output);
void morf__choose_vector_shading(morf__shader *shader);

/* Sets the `paint_cells` that goes with a canvas's `span`. */
void morf__choose_cells(morf__canvas *canvas);
#else
#define morf__choose_vector_span(output) ((void)0)
#define morf__choose_vector_shading(shader) ((void)0)
#define morf__choose_cells(canvas) ((void)(MORF__HAS_GRIDS && ((canvas)->paint_cells = NULL)))
#endif

MORF_END_DECLS

#endif
