/* Upright rounded rectangles, as records. */
#include "morf_round.h"

/* Shrinks all the radii together until those of each side fit on it. */
static void fit_radii(morf__box *box)
{
    morf_coord *radii = box->radii;
    for (int side = 0; side < 4; side++) {
        morf_coord length = side % 2 ? box->height : box->width;
        morf_coord sum = radii[side] + radii[(side + 1) % 4];
        for (int i = 0; sum > length && i < 4; i++)
            radii[i] = 2 * radii[i] == sum
                           ? length / 2
                           : (morf_coord)morf__divide(
                                 morf__umul((uint32_t)radii[i], (uint32_t)length), (uint32_t)sum);
    }
}

bool morf__size_box(morf__box *box, const morf__shape *shape, enum morf__part part,
                    morf_fixed scale)
{
    morf_coord width = morf__round_length(shape->path.as.rect.width, scale);
    morf_coord height = morf__round_length(shape->path.as.rect.height, scale);
    int mirrors = (width < 0 ? 1 : 0) ^ (height < 0 ? 3 : 0);
    box->x = morf__lesser(width, 0);
    box->y = morf__lesser(height, 0);
    box->width = morf__absolute(width);
    box->height = morf__absolute(height);
    const morf_fixed *radii = shape->path.as.rect.radii;
    morf_coord radius = 0, largest = 0;
    for (int i = 0; i < 4; i++) {
        if (radii[i] != (i > 0 ? radii[i - 1] : 0)) {
            radius = morf__greater(morf__round_length(radii[i], shape->scale), 0);
            largest = morf__greater(largest, radius);
        }
        box->radii[i ^ mirrors] = radius;
    }
    if (2 * largest > morf__lesser(box->width, box->height))
        fit_radii(box);
    box->half_width = morf__half_width(shape, part);
    box->corner_round = shape->stroke.join == MORF__JOIN_ROUND ? box->half_width : 0;
    return width != 0 && height != 0 && box->half_width >= 0;
}

void morf__put_round_rect(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    morf__box box;
    if (!morf__size_box(&box, shape, part, shape->path.place.xx))
        return;
    morf_coord x = box.x, y = box.y, grow = box.half_width;
    box.x += pen->origin.x;
    box.y += pen->origin.y;
    bool square = (grow | box.radii[0] | box.radii[1] | box.radii[2] | box.radii[3]) == 0;
    bool on_pixels = (box.x | box.y | box.width | box.height) % MORF__PIXEL == 0;
    if (square && on_pixels && !shape->gradient && !pen->watcher) {
        morf__put_fill(pen, x, y, x + box.width, y + box.height);
        return;
    }
    const morf_coord bounds[4] = {box.x - grow, box.y - grow, box.x + box.width + grow,
                                  box.y + box.height + grow};
    morf__put_geometry(pen, shape, &morf__box_code, bounds, &box);
}
