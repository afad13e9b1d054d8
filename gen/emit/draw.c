#include "emit/draw.h"

#include "emit/chunks.h"
#include "emit/frames.h"
#include "emit/names.h"
#include "emit/shapes.h"

const char *visitor_parameters(const struct emitter *e)
{
    return TEXT(e, "const %s_layout *self, const struct %s_frames *f, morf_pen *pen", e->prefix,
                e->prefix);
}

static void put_visitor(struct emitter *e, struct buffer *code, const struct placement *placements,
                        bool drawn)
{
    fragment_list fragments = {0};
    LIST(size_t) objects = {0};
    for (size_t i = 0; i < e->script->objects.count; i++) {
        const struct object *object = &e->script->objects.at[i];
        if ((kind_draws(object->kind) && !value_is(placements[i].shown, 0)) != drawn)
            continue;
        *APPEND(e->arena, objects) = i;
        *APPEND(e->arena, fragments) =
            (struct fragment){.name = name_part(e->arena, object->name),
                              .comment = comment_place(e, object->name, object->at),
                              .code = object_code(e, i, &placements[i]),
                              .quick = drawn ? quick_code(e, i, &placements[i]) : NULL};
    }
    struct chunks chunks = {.e = e,
                            .kind = "visit_from",
                            .parameters = visitor_parameters(e),
                            .arguments = "self, f, pen"};
    for (size_t next = 0; next < fragments.count;) {
        const size_t *run = &objects.at[next];
        struct folded folded = fold_next(e, &fragments, &next, "i");
        if (folded.fragment.quick)
            put_quick_loop(e, code, &folded, run, placements);
        struct buffer piece = new_code(e);
        put_folded(&piece, &folded, "i");
        add_to_chunks(&chunks, folded.fragment.name, &piece);
    }
    struct buffer body = new_code(e);
    put_chunks(&chunks, &body, code);
    if (drawn && e->plan->has_windows)
        put(&body, "morf__scissor(pen, NULL);");
    put_function(code,
                 TEXT(e, "static void %s_visit_%s(%s)", e->prefix, drawn ? "drawn" : "undrawn",
                      visitor_parameters(e)),
                 &body, (const char *const[]){"self", "f", "pen", NULL});
}

void put_drawing(struct emitter *e, struct buffer *code, struct buffer *queries)
{
    const struct placement *placements = put_frames(e, code);
    put_visitor(e, code, placements, true);
    put_visitor(e, queries, placements, false);
}
