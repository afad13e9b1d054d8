#include "emit/draw.h"

#include "emit/chunks.h"
#include "emit/names.h"
#include "emit/shapes.h"

static const char *parameters(const struct emitter *e)
{
    return TEXT(e, "const %s_layout *self, const struct %s_frames *f, morf_pen *pen", e->prefix,
                e->prefix);
}

/* Adds a function that writes the loop's sprites from `i` on, as far as it can, and has the loop
 * call it before each sprite that is left. */
static void hurry(struct emitter *e, struct buffer *functions, struct folded *loop,
                  size_t first_object)
{
    const char *name = TEXT(e, "%s_hurry__%s", e->prefix, loop->fragment.name);
    struct buffer body = new_code(e);
    put(&body, "if (!morf_in_pass(pen, %d))\nreturn %zu;",
        (int)plan_slot(e->plan, first_object, CHANNEL_PRI)->initial, loop->turns);
    if (e->plan->has_windows)
        put(&body, "morf_clip(pen, NULL);");
    put(&body, "morf_prim *next = pen->next;\nunsigned priority = pen->priority;");
    put(&body, "for (; i < %zu; i++) {\n%s}", loop->turns, loop->fragment.quick);
    put(&body, "pen->next = next;\nreturn i;");
    put(functions,
        "/* Writes plain sprites from `i` on, and gives the first that is left to the pen. */");
    put_function(functions, TEXT(e, "static MORF_APART int %s(%s, int i)", name, parameters(e)),
                 &body, (const char *const[]){"self", NULL});
    loop->fragment.code =
        TEXT(e, "if (!pen->watcher && (i = %s(self, f, pen, i)) == %zu)\nbreak;\n%s", name,
             loop->turns, loop->fragment.code);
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
    struct chunks chunks = {
        .e = e, .kind = "visit_from", .parameters = parameters(e), .arguments = "self, f, pen"};
    for (size_t next = 0; next < fragments.count;) {
        size_t first_object = objects.at[next];
        struct folded folded = fold_next(e, &fragments, &next, "i");
        if (folded.fragment.quick)
            hurry(e, code, &folded, first_object);
        struct buffer piece = new_code(e);
        put_folded(&piece, &folded, "i");
        add_to_chunks(&chunks, folded.fragment.name, &piece);
    }
    struct buffer body = new_code(e);
    put_chunks(&chunks, &body, code);
    if (drawn && e->plan->has_windows)
        put(&body, "morf_clip(pen, NULL);");
    put_function(code,
                 TEXT(e, "static void %s_visit_%s(%s)", e->prefix, drawn ? "drawn" : "undrawn",
                      parameters(e)),
                 &body, (const char *const[]){"self", "f", "pen", NULL});
}

void put_drawing(struct emitter *e, struct buffer *code)
{
    const struct placement *placements = put_frames(e, code);
    put_visitor(e, code, placements, true);
    put_visitor(e, code, placements, false);
}
