#include "emit/paths.h"

#include <math.h>

#include "emit/names.h"
#include "emit/slots.h"
#include "model/shape.h"

const char *path_constant(const struct emitter *e, size_t path)
{
    const struct known_path *known = &e->script->paths.at[path];
    if (!known->object)
        return TEXT(e, "%s_unused_path_%zu", e->prefix, path);
    return TEXT(e, "%s__%s", private_symbol(e, "path", known->object),
                name_part(e->arena, known->mode));
}

/* For each path, the most that it can be enlarged; 0 if it is never shown. */
static const double *find_scales(const struct emitter *e)
{
    enum { STRETCH_ALLOWED_FOR = 4 };
    double *scales = NEW(e->arena, double, e->script->paths.count);
    for (size_t i = 0; i < e->script->objects.count; i++) {
        const struct object_plan *object = &e->plan->objects[i];
        const struct slot *slot = object_slot(object, CHANNEL_DATA);
        double scale = fmax(object->scale_max, 1) * (object->under_pivot ? STRETCH_ALLOWED_FOR : 1);
        EACH (mode, e->script->objects.at[i].modes) {
            const struct setting *data = mode_setting(mode, CHANNEL_DATA);
            if (data && data->value >= 0 && (slot->varies || data->value == slot->initial))
                scales[(size_t)data->value] = fmax(scales[(size_t)data->value], scale);
        }
    }
    return scales;
}

void put_paths(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    const double *scales = find_scales(e);
    struct buffer constants = new_code(e), rows = new_code(e);
    for (size_t i = 0; i < script->paths.count; i++) {
        const char *constant = path_constant(e, i);
        put(&constants, "%s,", constant);
        if (scales[i] == 0 || !e->drawing->uses_paths)
            continue;
        put(code, "static const uint16_t %s__words[] = %s;\n", constant,
            path_initializer(e->arena,
                             path_encode(e->arena, &script->paths.at[i].path, scales[i])));
        put(&rows, "[%s] = {.words = %s__words, .kin = %zu},", constant, constant,
            script->paths.at[i].kin);
    }
    if (constants.size)
        put(code, "enum {\n%s};\n", buffer_text(&constants));
    if (rows.size)
        put(code, "static const morf__known_path %s_paths[] = {\n%s};\n", e->prefix,
            buffer_text(&rows));
}

/* Numbers jump to the mode's, unless the present form is the mode's too. */
static void put_jump(const struct emitter *e, struct buffer *code, size_t object,
                     const struct mode *mode, struct formed group)
{
    struct buffer differs = new_code(e), jumps = new_code(e);
    bool form_varies = false, numbers_vary = false;
    EACH (setting, mode->settings) {
        if (!plan_slot(e->plan, object, setting->channel)->varies)
            continue;
        if (setting->channel - group.form < group.form_count)
            form_varies = true;
        else
            numbers_vary |= formed_has(group, setting->channel);
    }
    if (!form_varies || !numbers_vary)
        return;
    EACH (setting, mode->settings) {
        const struct slot *slot = plan_slot(e->plan, object, setting->channel);
        bool is_form = setting->channel - group.form < group.form_count;
        if (!slot->varies || (!is_form && !formed_has(group, setting->channel)))
            continue;
        const char *place = slot_own_place(e, object, setting->channel);
        const char *value = slot_literal(e, slot, setting->value);
        if (is_form)
            buffer_printf(&differs, "%s%s != %s", differs.size ? " || " : "", place, value);
        else
            put(&jumps, "%s = %s;", place, value);
    }
    put_block(code, TEXT(e, "if (%s)", buffer_text(&differs)), &jumps);
}

/* A morph that is cut short leaves off at the nearer of its two ends. */
static void put_path_start(const struct emitter *e, struct buffer *code, size_t object)
{
    const struct slot *data = plan_slot(e->plan, object, CHANNEL_DATA);
    if (!data->varies || !e->drawing->uses_paths)
        return;
    const char *from = slot_own_place(e, object, CHANNEL_DATA_FROM);
    const char *to = slot_own_place(e, object, CHANNEL_DATA);
    put(code, "if (!morf__is_nearer_start(%s_paths, %s, %s, %s))\n%s = %s;", e->prefix, from, to,
        slot_own_place(e, object, CHANNEL_DATA_PROGRESS), from, to);
}

void put_preparation(const struct emitter *e, struct buffer *code, size_t index,
                     const struct step *step)
{
    const struct object *object = &e->script->objects.at[index];
    const struct mode *target = &object->modes.at[step->prepares - 1];
    for (unsigned group = 0; group < FORMED_COUNT; group++)
        put_jump(e, code, index, target, formed_group(group, object->has_fill));
    if (mode_setting(&object->modes.at[step->target], CHANNEL_DATA_PROGRESS))
        put_path_start(e, code, index);
}
