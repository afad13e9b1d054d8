/* Draws a paint in software. */
#include "morf_areas.h"
#include "morf_records.h"

void morf__cover_shape(const morf_prim *head, morf__canvas *canvas)
{
    morf__geometry geometry;
    morf__get_data(&geometry, head + 1, head->with.code->size, MORF__DATA_SIZE);
    head->with.code->cover(&geometry, head, canvas);
}

void morf__render_shape(morf__output *output, const morf_prim *head, const morf_prim *wanted)
{
    const morf_prim *part = morf__gradient_part(head);
    (void)wanted;
    if (part) {
        const morf__form *form;
        morf__get_data((void *)&form, part, sizeof form, MORF__DATA_SIZE);
        form->render(output, head);
    } else {
        morf__cover_shape(head, &output->canvas);
    }
}

void morf__paint_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    const morf__output *output = (const morf__output *)canvas;
    if (levels)
        morf__paint_coverage(output->surface, &output->brush, x, y, levels, count);
    else
        morf__scan_block(output->surface, &output->brush, x, y, x + count, y + 1);
}

size_t morf__draw_shape(const morf_surface *surface, const morf_area **clip, const morf_prim *head,
                        size_t count, const morf__loops *loops)
{
    size_t records = morf__run_records(head, count);
    morf_area area = morf__shape_area(head), all = morf__area_of_surface(surface);
    (void)clip;
    (void)loops;
    if (records == 0)
        return count;
    if (morf__area_intersect(&area, &all)) {
        morf__output output;
        output.canvas.area = area;
        output.canvas.span = morf__paint_span;
        output.texels = NULL;
        output.surface = surface;
        for (unsigned pass = 0; morf__smooth_brush(&output.brush, head, pass); pass++)
            if (output.brush.color >> 24 != 0)
                morf__render_shape(&output, head, head);
    }
    return records;
}
