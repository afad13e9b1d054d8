/* Sprites, zooms and spins. */
#include "plan/figure.h"

static const char *const side_names[] = {"left", "top", "right", "bottom"};

struct term *with_rect(const struct visit *visit, struct term *call, bool in_script_units)
{
    struct batch *b = visit->batch;
    for (unsigned side = 0; side < COUNT_OF(side_names); side++)
        term_with(b, call,
                  term_called(b, side_names[side], box_side(&visit->at, side, in_script_units)));
    return call;
}

void put_rect(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *pen = term_pen(b), *call;
    bool has_cel = batch_object(b)->flipbook != NONE;
    if (has_cel)
        block_assign(b, &visit->code, term_member(b, visit->look, "texture"),
                     term_address(b, term_member(b, term_name(b, "cel"), "texture")));
    if (visit->space)
        call = with_rect(visit, CALL(b, "morf__put_rect_in", pen, term_address(b, visit->space)),
                         true);
    else if (!batch_is_default(b, CHANNEL_ANGLE))
        call = term_with(b, with_rect(visit, CALL(b, "morf__put_spin", pen), false),
                         term_channel(b, CHANNEL_ANGLE));
    else if (has_cel || !batch_is_default(b, CHANNEL_TEXTURE))
        call = with_rect(visit, CALL(b, "morf__put_rect", pen), false);
    else
        call = with_rect(visit, CALL(b, "morf__put_fill", pen), false);
    block_do(b, &visit->code, call);
}
