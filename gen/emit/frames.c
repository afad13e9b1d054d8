#include "emit/frames.h"

#include <math.h>

#include "emit/chunks.h"
#include "emit/names.h"
#include "morf_draw_math.h"

/* In pixels: how far a layout can be placed, and how far plain sums are safe. */
#define PLACE_REACH 32768.0
#define SAFE_REACH 500000.0

enum variable {
    VARIABLE_SPACE,
    VARIABLE_SCALE,
    VARIABLE_AT,
    VARIABLE_Z,
    VARIABLE_CLIP,
    VARIABLE_OPACITY,
    VARIABLE_SHOWN,
    VARIABLES
};

static const struct {
    const char *type, *name;
} variables[VARIABLES] = {
    {"morf__space", "space"}, {"morf_scale", "scale"}, {"morf_point", "at"}, {"morf_coord", "z"},
    {"morf_area", "clip"},    {"uint16_t", "opacity"}, {"bool", "shown"},
};

/* What an object gives its children. */
struct frame {
    const char *anchor; /* a morf_point; the origin is a constant way from it */
    size_t anchor_number;
    morf_coord x, y;
    double reach;
    struct value z, shown, opacity;
    struct scale scale;
    const char *space, *clip;
};

struct framer {
    struct emitter *e;
    LIST(const char *) indices[VARIABLES];
    size_t object;
    struct buffer code; /* for that object */
};

static const char *new_variable(struct framer *framer, enum variable kind)
{
    struct emitter *e = framer->e;
    const char *name = variables[kind].name;
    const char *index = private_symbol(e, name, e->script->objects.at[framer->object].name);
    const char *place = TEXT(e, "f->%s[%s]", name,
                             hole(e, name, C_INT32, (int32_t)framer->indices[kind].count, index));
    *APPEND(e->arena, framer->indices[kind]) = index;
    return place;
}

/* Children use a value many times, so one that takes work is stored for them. */
static struct value kept(struct framer *framer, enum variable kind, struct value value)
{
    if (!framer->e->plan->objects[framer->object].has_children)
        return value;
    const char *place = new_variable(framer, kind);
    put(&framer->code, "%s = %s;", place, value.text);
    value.text = place;
    return value;
}

static struct value find_shown(struct framer *framer, struct value above)
{
    struct value own = value_of(framer->e, framer->object, CHANNEL_VISIBLE);
    if (value_is(above, 0) || value_is(own, 1))
        return above;
    if (value_is(own, 0) || value_is(above, 1))
        return own;
    own.text = TEXT(framer->e, "%s && %s", above.text, own.text);
    return kept(framer, VARIABLE_SHOWN, own);
}

static struct value find_opacity(struct framer *framer, struct value above)
{
    const struct emitter *e = framer->e;
    struct value own = value_of(e, framer->object, CHANNEL_OPACITY);
    if (value_is(own, MORF_OPAQUE) || value_is(above, MORF_OPAQUE))
        return value_is(own, MORF_OPAQUE) ? above : own;
    if (!own.text && !above.text) {
        own.number = morf__fade((uint16_t)above.number, (uint16_t)own.number);
        return own;
    }
    own.text = TEXT(e, "morf__fade(%s, %s)", value_text(e, above, "opacity", C_UINT16),
                    value_text(e, own, "opacity", C_UINT16));
    return kept(framer, VARIABLE_OPACITY, own);
}

static struct value find_z(struct framer *framer, const struct frame *above)
{
    const struct emitter *e = framer->e;
    struct value own = scaled(e, above->scale, value_of(e, framer->object, CHANNEL_DEPTH));
    if (!e->plan->has_lights || value_is(own, 0))
        return above->z;
    if (!own.text && !above->z.text) {
        own.number = morf__coord_add(above->z.number, own.number);
        return own;
    }
    own.text = TEXT(e, "morf__coord_add(%s, %s)", value_text(e, above->z, "z", C_INT32),
                    value_text(e, own, "z", C_INT32));
    return kept(framer, VARIABLE_Z, own);
}

static const char *terms(const struct emitter *e, const char *axis, morf_coord offset,
                         struct value own)
{
    const char *known = coord_term(e, axis, offset + (own.text ? 0 : own.number));
    return own.text ? TEXT(e, "%s + %s", known, own.text) : known;
}

static const char *far_coordinate(const struct emitter *e, const struct frame *above,
                                  const char *axis, morf_coord offset, struct value own)
{
    return TEXT(e, "morf__coord_add(%s.%s%s, %s)", above->anchor, axis, coord_term(e, axis, offset),
                value_text(e, own, axis, C_INT32));
}

static void find_origin(struct framer *framer, const struct frame *above, struct frame *frame,
                        struct placement *placement)
{
    const struct emitter *e = framer->e;
    const struct object_plan *object = &e->plan->objects[framer->object];
    struct value x = scaled(e, above->scale, value_of(e, framer->object, CHANNEL_X));
    struct value y = scaled(e, above->scale, value_of(e, framer->object, CHANNEL_Y));
    frame->reach +=
        object->scale_max * fmax(range_magnitude(object_slot(object, CHANNEL_X)->range),
                                 range_magnitude(object_slot(object, CHANNEL_Y)->range));
    bool safe = frame->reach < SAFE_REACH;
    if (safe) {
        placement->anchor = above->anchor_number;
        placement->x_terms = terms(e, "x", above->x, x);
        placement->y_terms = terms(e, "y", above->y, y);
        placement->x = TEXT(e, "%s.x%s", above->anchor, placement->x_terms);
        placement->y = TEXT(e, "%s.y%s", above->anchor, placement->y_terms);
    } else {
        placement->x = far_coordinate(e, above, "x", above->x, x);
        placement->y = far_coordinate(e, above, "y", above->y, y);
    }
    placement->z = frame->z = find_z(framer, above);
    if (safe && !x.text && !y.text) {
        frame->x += x.number;
        frame->y += y.number;
    } else if (object->has_children) {
        frame->anchor_number = framer->indices[VARIABLE_AT].count;
        frame->anchor = new_variable(framer, VARIABLE_AT);
        frame->x = frame->y = 0;
        put(&framer->code, "%s.x = %s;\n%s.y = %s;", frame->anchor, placement->x, frame->anchor,
            placement->y);
        placement->x = TEXT(e, "%s.x", frame->anchor);
        placement->y = TEXT(e, "%s.y", frame->anchor);
    }
}

static void find_clip(struct framer *framer, struct frame *frame, const struct placement *placement)
{
    const struct emitter *e = framer->e;
    size_t object = framer->object;
    const char *outer = placement->clip ? placement->clip : "NULL";
    const char *area = new_variable(framer, VARIABLE_CLIP);
    if (frame->space) {
        put(&framer->code, "%s = morf__window_in(%s, &%s, %s);", area, outer, frame->space,
            vertex_arguments(e, object, placement, 1));
    } else {
        put(&framer->code,
            "%s = morf__window(%s, %s, %s, morf__coord_add(%s, %s), morf__coord_add(%s, %s));",
            area, outer, placement->x, placement->y, placement->x,
            vertex_argument(e, object, placement, 1, CHANNEL_X), placement->y,
            vertex_argument(e, object, placement, 1, CHANNEL_Y));
    }
    frame->clip = TEXT(e, "&%s", area);
}

static void find_scale(struct framer *framer, struct frame *frame)
{
    const struct emitter *e = framer->e;
    struct value magni = value_of(e, framer->object, CHANNEL_MAGNI);
    if (value_is(magni, 1 << MORF_MAGNI_BITS))
        return;
    if (!frame->space && !magni.text && !frame->scale.text) {
        frame->scale.number = morf__magnify(frame->scale.number, magni.number);
        return;
    }
    const char *place =
        frame->space ? TEXT(e, "%s.scale", frame->space) : new_variable(framer, VARIABLE_SCALE);
    put(&framer->code, "%s = morf__magnify(%s, %s);", place,
        frame->space ? place : scale_text(e, frame->scale), value_text(e, magni, "magni", C_INT32));
    frame->scale.text = place;
}

static void serve_children(struct framer *framer, struct frame *frame,
                           const struct placement *placement)
{
    const struct emitter *e = framer->e;
    enum object_kind kind = e->script->objects.at[framer->object].kind;
    if (frame->space || kind == KIND_PIVOT) {
        frame->space = new_variable(framer, VARIABLE_SPACE);
        buffer_puts(&framer->code, space_start(e, framer->object, placement, frame->space));
    }
    if (kind == KIND_PIVOT)
        buffer_puts(&framer->code, space_turn(e, framer->object, frame->space));
    if (kind == KIND_WINDOW)
        find_clip(framer, frame, placement);
    find_scale(framer, frame);
}

static void put_light(struct framer *framer, const struct placement *placement)
{
    const struct emitter *e = framer->e;
    const char *light = TEXT(e, "f->lights[%s]", light_constant(e, framer->object));
    if (placement->parent_space) {
        put(&framer->code, "%s = morf__space_point(&%s, %s);", light, placement->parent_space,
            point_arguments(e, framer->object));
    } else {
        put(&framer->code, "%s = (morf_vector){%s, %s, %s};", light, placement->x, placement->y,
            value_text(e, placement->z, "z", C_INT32));
    }
}

static struct frame place_object(struct framer *framer, const struct frame *above,
                                 struct placement *placement)
{
    const struct object_plan *object = &framer->e->plan->objects[framer->object];
    struct frame frame = *above;
    placement->scale = above->scale;
    placement->parent_space = above->space;
    placement->clip = above->clip;
    placement->shown = frame.shown = find_shown(framer, above->shown);
    placement->opacity = frame.opacity = find_opacity(framer, above->opacity);
    if (!above->space)
        find_origin(framer, above, &frame, placement);
    if (object->is_light)
        put_light(framer, placement);
    if (object->has_children)
        serve_children(framer, &frame, placement);
    return frame;
}

static void put_declarations(const struct framer *framer, struct buffer *code)
{
    const struct emitter *e = framer->e;
    struct buffer members = new_code(e);
    for (enum variable kind = 0; kind < VARIABLES; kind++) {
        if (!framer->indices[kind].count)
            continue;
        put(code, "enum {");
        EACH (index, framer->indices[kind])
            put(code, "%s,", *index);
        put(code, "};\n");
        put(&members, "%s %s[%zu];", variables[kind].type, variables[kind].name,
            framer->indices[kind].count);
    }
    if (e->light_count)
        put(&members, "morf_vector lights[%zu];", e->light_count);
    put(code, "/* What objects inherit, as far as it changes. */");
    put(code, "struct %s_frames {\n%s};\n", e->prefix, buffer_text(&members));
}

static void put_finder(struct emitter *e, struct buffer *code, const fragment_list *fragments)
{
    struct chunks chunks = {
        .e = e,
        .kind = "frames_from",
        .parameters = TEXT(e, "const %s_layout *self, struct %s_frames *f", e->prefix, e->prefix),
        .arguments = "self, f"};
    for (size_t next = 0; next < fragments->count;) {
        struct folded folded = fold_next(e, fragments, &next, "i");
        struct buffer piece = new_code(e);
        put_folded(&piece, &folded, "i");
        add_to_chunks(&chunks, folded.fragment.name, &piece);
    }
    struct buffer body = new_code(e);
    put(&body, "f->at[%s_root].x = self->core.x;\nf->at[%s_root].y = self->core.y;", e->prefix,
        e->prefix);
    put_chunks(&chunks, &body, code);
    put_function(code, TEXT(e, "static void %s_find_frames(%s)", e->prefix, chunks.parameters),
                 &body, NULL);
}

const struct placement *put_frames(struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    struct framer framer = {.e = e};
    const char *root_index = *APPEND(e->arena, framer.indices[VARIABLE_AT]) =
        TEXT(e, "%s_root", e->prefix);
    const struct frame root = {.anchor =
                                   TEXT(e, "f->at[%s]", hole(e, "at", C_INT32, 0, root_index)),
                               .reach = PLACE_REACH,
                               .z = {.shift = MORF_COORD_BITS},
                               .shown = {.number = 1},
                               .opacity = {.number = MORF_OPAQUE},
                               .scale = {.number = MORF_SCALE_ONE}};
    struct frame *frames = NEW(e->arena, struct frame, script->objects.count);
    struct placement *placements = NEW(e->arena, struct placement, script->objects.count);
    fragment_list fragments = {0};
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        framer.object = i;
        framer.code = new_code(e);
        frames[i] = place_object(&framer, object->parent == NONE ? &root : &frames[object->parent],
                                 &placements[i]);
        if (framer.code.size) {
            *APPEND(e->arena, fragments) = (struct fragment){
                .name = name_part(e->arena, object->name), .code = buffer_text(&framer.code)};
        }
    }
    put_declarations(&framer, code);
    put_finder(e, code, &fragments);
    return placements;
}
