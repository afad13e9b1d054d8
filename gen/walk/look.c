/* An object's colour, texture and blend. */
#include "morf_pen.h"
#include "walk/figure.h"

/* Channels that go into the member of the look that has their name. */
static const channel_id look_channels[] = {
    CHANNEL_TEXTURE, CHANNEL_PALETTE, CHANNEL_U,    CHANNEL_V,      CHANNEL_U_SIZE,
    CHANNEL_V_SIZE,  CHANNEL_BLEND,   CHANNEL_FLIP, CHANNEL_LINEAR, CHANNEL_FIX};

static struct term *term_first_vertex(struct batch *b, enum channel kind)
{
    return term_channel(b, kind);
}

struct term *term_second_vertex(struct batch *b, enum channel kind)
{
    return term_channel(b, channel_of_vertex(kind, 1));
}

struct term *term_color(struct batch *b, channel_reader *channel_of)
{
    struct term *color = term_new(b, TERM_CALL, "MORF__COLOR");
    for (enum channel kind = CHANNEL_RED; kind <= CHANNEL_ALPHA; kind++)
        term_with(b, color, term_byte(b, channel_of(b, kind)));
    return color;
}

struct term *term_color_from(struct batch *b, enum channel red)
{
    struct term *color = term_new(b, TERM_CALL, "MORF__COLOR");
    for (channel_id part = 0; part < 4; part++)
        term_with(b, color, term_byte(b, term_channel(b, red + part)));
    return color;
}

static struct term *look_value(struct batch *b, channel_id channel)
{
    struct term *value = term_channel(b, channel);
    enum sort sort = channel_sort(channel);
    if (sort == SORT_TEXTURE && batch_range(b, channel).low < 0)
        return CALL(b, "morf__texture_at", term_textures(b), value);
    if (sort == SORT_TEXTURE)
        return term_address(b, term_element(b, term_textures(b), value));
    if (sort == SORT_FLAG && !term_is(value, 1))
        return term_compare(b, OPERATION_UNEQUAL, value, term_number(b, 0, 0));
    return sort == SORT_BYTE ? term_byte(b, value) : value;
}

static struct term *shade_level(struct batch *b, struct term *space)
{
    if (batch_is_default(b, CHANNEL_SHADE))
        return NULL;
    struct term *plane = term_address(b, space), *gain = term_channel(b, CHANNEL_GAIN);
    struct term *light = batch_is_default(b, CHANNEL_LIGHT)
                             ? term_name(b, "NULL")
                             : CALL(b, "morf__light_at", term_pointed(b, term_frames(b), "lights"),
                                    term_channel(b, CHANNEL_LIGHT));
    if (batch_is_always(b, CHANNEL_SHADE, SHADE_GLOSS))
        return CALL(b, "morf__gloss", plane, light, gain);
    if (batch_is_always(b, CHANNEL_SHADE, SHADE_DIFFUSE))
        return CALL(b, "morf__diffuse", plane, light);
    return CALL(b, "morf__shade", term_channel(b, CHANNEL_SHADE), plane, light, gain);
}

static struct term *source_level(struct batch *b)
{
    if (batch_is_default(b, CHANNEL_ADDALPHA) || batch_is_default(b, CHANNEL_SOURCE))
        return NULL;
    return term_choose(b, term_channel(b, CHANNEL_ADDALPHA), term_channel(b, CHANNEL_SOURCE),
                       term_name(b, "MORF_FULL_LEVEL"));
}

static void set(struct visit *visit, const char *member, struct term *value)
{
    block_assign(visit->batch, &visit->code, term_member(visit->batch, visit->look, member), value);
}

void set_look(struct visit *visit, struct term *space)
{
    struct batch *b = visit->batch;
    for (size_t i = 0; i < COUNT_OF(look_channels); i++) {
        /* Beginning a shape makes the blend normal. */
        bool starts_normal = look_channels[i] == CHANNEL_BLEND && batch_object(b)->is_shape;
        if (starts_normal ? !batch_is_always(b, CHANNEL_BLEND, MORF_BLEND_NORMAL)
                          : !batch_is_default(b, look_channels[i]))
            set(visit, channel_info(look_channels[i])->name, look_value(b, look_channels[i]));
    }
    bool plain_color = true;
    for (channel_id channel = CHANNEL_RED; channel <= CHANNEL_ALPHA; channel++)
        plain_color &= batch_is_default(b, channel);
    if (!plain_color)
        set(visit, "color", term_color(b, term_first_vertex));
    if (!term_is(visit->at.opacity, MORF_OPAQUE))
        set(visit, "opacity", visit->at.opacity);
    struct term *shade = shade_level(b, space), *source = source_level(b);
    if (shade && source)
        set(visit, "level", CALL(b, "morf__dim", shade, source));
    else if (shade || source)
        set(visit, "level", shade ? shade : source);
}
