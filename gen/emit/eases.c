/* The tables of Bézier eases. */
#include <string.h>

#include "emit/steps.h"

static const char *table_name(const struct emitter *e, size_t ease)
{
    const struct ease *curve = &e->plan->eases.at[ease].ease;
    const double points[] = {curve->x1, curve->y1, curve->x2, curve->y2};
    struct buffer name = new_code(e);
    buffer_printf(&name, "%s_ease", e->prefix);
    for (size_t i = 0; i < COUNT_OF(points); i++)
        buffer_printf(&name, "__%.6g", points[i]);
    for (char *at = name.bytes; (at = strpbrk(at, ".-")); at++)
        *at = *at == '.' ? '_' : 'm';
    return buffer_text(&name);
}

const char *ease_table(struct emitter *e, size_t ease)
{
    enum { PER_LINE = 3 };
    const char *name = table_name(e, ease);
    if (map_find_name(&e->given_names, name) != NONE)
        return name;
    map_intern_name(e->arena, &e->given_names, name, 0);
    const struct ease_plan *table = &e->plan->eases.at[ease];
    put(&e->tables, "static const morf__knot %s[%zu] = {", name, table->knots.count);
    for (size_t i = 0; i < table->knots.count; i++) {
        bool ends_line = i % PER_LINE == PER_LINE - 1 || i + 1 == table->knots.count;
        buffer_printf(&e->tables, "{%d, %d},%c", table->knots.at[i].x, table->knots.at[i].y,
                      ends_line ? '\n' : ' ');
    }
    put(&e->tables, "};");
    return name;
}
