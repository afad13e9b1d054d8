#include "emit/arrangement.h"

#include "emit/names.h"
#include "emit/numbers.h"
#include "morf_arrange.h"
#include "plan/arrangement.h"

const char *laid_constant(const struct emitter *e, size_t place)
{
    static const char *const measures[MORF__MEASURED_WORDS] = {"width", "height", "hash"};
    const struct cell *cell = e->plan->laying->by_place[place];
    const char *name = cell->label.name;
    if (cell->formula->kind == FORMULA_MEASURE)
        name = TEXT(e, "%s_%s", name, measures[place - cell->place]);
    return TEXT(e, "%s_laid_%s__%s", e->prefix, name,
                name_part(e->arena, e->script->objects.at[cell->label.object].name));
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
