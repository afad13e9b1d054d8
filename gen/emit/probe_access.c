/* How a test's cues reach the setters and the numbers of single objects: see host/probe.h. */
#include "emit/names.h"
#include "emit/parts.h"
#include "emit/slots.h"

static const char *call_of(const struct emitter *e, const struct object *object,
                           const char *property, const char *arguments)
{
    const struct member *member = object->member;
    if (member && member->is_indexed)
        arguments = TEXT(e, "%u, %s", (unsigned)member->index, arguments);
    return TEXT(e, "%s_set_%s_%s(layout, %s);", e->prefix, property,
                public_part(e, "OBJECT", object->name), arguments);
}

/* The host gives each number in the unit that the setter takes. */
static const char *setter_call(const struct emitter *e, size_t index, unsigned part)
{
    const struct object *object = &e->script->objects.at[index];
    if (!part)
        return text_has_setter(object->text) ? call_of(e, object, "text", "text") : NULL;
    if (!(object->exposed & part))
        return NULL;
    if (part == EXPOSE_POSITION)
        return call_of(e, object, "position",
                       object->vertex_count > 1 ? "setting->index, n[0], n[1]" : "n[0], n[1]");
    if (part == EXPOSE_COLOR)
        return call_of(e, object, "color",
                       has_vertex_colors(object) ? "setting->index, setting->color"
                                                 : "setting->color");
    if (part == EXPOSE_TEX)
        return call_of(e, object, "texture", "(int)setting->index");
    if (part == EXPOSE_VISIBLE)
        return call_of(e, object, "visible", "n[0] != 0");
    if (part == EXPOSE_SIZE)
        return call_of(e, object, "size", "n[0], n[1]");
    return call_of(e, object, part == EXPOSE_ANGLE ? "angle" : "opacity", "n[0]");
}

static void put_set(const struct emitter *e, struct buffer *code, const bool *is_set)
{
    struct buffer body = new_code(e);
    put(&body, "const int32_t *n = setting->numbers;\n(void)layout, (void)n, (void)text;");
    put(&body, "switch (object) {");
    for (size_t i = 0; i < e->script->objects.count; i++) {
        if (!is_set[i])
            continue;
        put(&body, "case %zu:", i);
        for (unsigned part = 0; part <= EXPOSE_OPACITY; part = part ? part * 2 : 1) {
            const char *call = setter_call(e, i, part);
            if (call)
                put(&body, "if (setting->part == %u)\n%s", part, call);
        }
        put(&body, "break;");
    }
    put(&body, "default:\nbreak;\n}");
    put_function(code,
                 "static void probe_set(void *layout, unsigned object, "
                 "const struct probe_setting *setting, const char *text)",
                 &body, NULL);
}

static void put_read(const struct emitter *e, struct buffer *code, const bool *is_measured)
{
    struct buffer body = new_code(e);
    put(&body, "const %s_layout *self = layout;", e->prefix);
    if (e->plan->laid_count)
        put(&body,
            "static %s_layout arranged;\narranged = *self;\n%s_arrange(&arranged);\nself = "
            "&arranged;",
            e->prefix, e->prefix);
    put(&body, "(void)self, (void)channel, (void)value;");
    put(&body, "switch (object) {");
    for (size_t i = 0; i < e->script->objects.count; i++) {
        if (!is_measured[i])
            continue;
        put(&body, "case %zu:", i);
        for (channel_id channel = 0; channel < channel_of_vertex(CHANNEL_X, 2); channel++) {
            if (channel >= e->plan->objects[i].slot_count || !channel_is_number(channel))
                continue;
            const struct slot *slot = plan_slot(e->plan->drawn, i, channel);
            if (slot->varies || slot->initial != starting_value(&e->script->objects.at[i], channel))
                put(&body, "if (channel == %u)\n*value = %s / %lu.0;", channel,
                    drawn_value(e, i, channel), 1UL << slot->shift);
        }
        put(&body, "break;");
    }
    put(&body, "default:\nbreak;\n}");
    put_function(code,
                 "static void probe_read(const void *layout, unsigned object, uint32_t channel, "
                 "double *value)",
                 &body, NULL);
}

const char *probe_access(const struct emitter *e)
{
    const struct script *script = e->script;
    bool *is_set = NEW(e->arena, bool, script->objects.count);
    bool *is_measured = NEW(e->arena, bool, script->objects.count);
    EACH (test, script->tests) {
        EACH (cue, test->cues) {
            if (cue->kind == CUE_SET)
                is_set[cue->target] = true;
            size_t object =
                cue->kind == CUE_EXPECT_SIZE || cue->kind == CUE_TAP ? cue->target : NONE;
            for (; object != NONE; object = script->objects.at[object].parent)
                is_measured[object] = true;
        }
    }
    struct buffer code = new_code(e);
    put_set(e, &code, is_set);
    put_read(e, &code, is_measured);
    return buffer_text(&code);
}
