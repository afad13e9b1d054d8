/* The enums that give numbers to the script's names. */
#include "emit/names.h"
#include "emit/numbers.h"
#include "emit/parts.h"
#include "emit/slots.h"
#include "plan/arrangement.h"

static void put_enum(struct buffer *code, const struct buffer *constants)
{
    if (constants->size)
        put(code, "enum {\n%s};\n", buffer_text(constants));
}

/* PREFIX_KINDS, which ends it, is the number of them. */
static void put_counted(const struct emitter *e, struct buffer *header, const char *kind,
                        const void *items, size_t count, size_t item_size)
{
    struct buffer constants = new_code(e);
    const char *jump = "";
    for (size_t i = 0; i < count;) {
        const char *const *name = (const void *)((const char *)items + i * item_size);
        const struct member *member = public_member(e, kind, *name);
        const char *constant = public_constant(e, kind, *name);
        bool is_array = member && member->is_indexed;
        put(&constants, "%s%s,%s", constant, jump,
            is_array ? TEXT(e, " /* plus an index below %u */", (unsigned)member->count) : "");
        jump = is_array ? TEXT(e, " = %s + %u", constant, (unsigned)member->count) : "";
        i += is_array ? member->count : 1;
    }
    put(&constants, "%s_%sS%s", e->macro_prefix, kind, jump);
    put_enum(header, &constants);
}

/* For a list of names, or of structs that start with one. */
#define PUT_COUNTED(kind, list)                                                                    \
    if ((list).count)                                                                              \
    put_counted(e, header, kind, (list).at, (list).count, sizeof *(list).at)

static void put_counted_objects(const struct emitter *e, struct buffer *header)
{
    const char **names = NEW(e->arena, const char *, e->script->objects.count);
    EACH (object, e->script->objects)
        names[object->id] = object->name;
    if (e->script->objects.count)
        put_counted(e, header, "OBJECT", names, e->script->objects.count, sizeof *names);
}

void put_public_constants(const struct emitter *e, struct buffer *header)
{
    const struct script *script = e->script;
    LIST(const char *) textures = {0};
    for (size_t i = 0; i < e->plan->named_textures; i++)
        *APPEND(e->arena, textures) = script->art.textures.at[e->plan->textures.at[i]].key;
    PUT_COUNTED("ACTION", script->actions);
    put_counted_objects(e, header);
    PUT_COUNTED("INPUT", script->inputs);
    PUT_COUNTED("SIGNAL", script->signals);
    PUT_COUNTED("CALL", script->calls);
    PUT_COUNTED("TEXTURE", textures);
    PUT_COUNTED("FLIPBOOK", script->art.flipbooks);
    EACH (book, script->art.flipbooks) {
        struct buffer clips = new_code(e);
        for (size_t i = 0; i < book->clips.count; i++)
            put(&clips, "%s,", clip_constant(e, book, i));
        put_enum(header, &clips);
    }
}

void put_private_constants(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    struct buffer players = new_code(e), lights = new_code(e), fonts = new_code(e),
                  strings = new_code(e);
    for (size_t i = 0; i < script->objects.count; i++) {
        if (script->objects.at[i].flipbook != NONE)
            put(&players, "%s,", private_symbol(e, "player", script->objects.at[i].name));
        if (e->plan->objects[i].is_light)
            put(&lights, "%s,", light_constant(e, i));
    }
    EACH (font, script->art.fonts)
        put(&fonts, "%s,", private_symbol(e, "font", font->name));
    for (size_t i = 0; i < script->strings.count; i++)
        put(&strings, "%s,", string_constant(e, i));
    put_enum(code, &players);
    put_enum(code, &lights);
    put_enum(code, &fonts);
    put_enum(code, &strings);
}

void put_layout_data(const struct emitter *e, struct buffer *code)
{
    if (!e->plan->laid_count)
        return;
    put(code, "/* What layout works out, as entries of `laid`. */\nenum {");
    for (size_t place = 0; place < e->plan->laid_count; place++)
        put(code, "%s,", laid_constant(e, place));
    put(code, "};\n");
    if (!e->plan->laying->by_language.count)
        return;
    put(code, "static const int32_t %s_by_language[][%zu] = {", e->prefix,
        e->script->languages.count);
    EACH (formula, e->plan->laying->by_language) {
        for (size_t i = 0; i < e->script->languages.count; i++)
            buffer_printf(code, "%s%s", i ? ", " : "{",
                          number_literal(e, formula_in(*formula, i), (*formula)->shift));
        put(code, "},");
    }
    put(code, "};\n");
}
