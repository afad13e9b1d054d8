/* The tables of Bézier eases. */
#include <string.h>

#include "emit/steps.h"

static const char *table_name(const struct emitter *e, size_t ease)
{
    const struct ease *curve = &e->plan->eases.knotted.at[ease].ease;
    const double points[] = {curve->x1, curve->y1, curve->x2, curve->y2};
    struct buffer name = new_code(e);
    buffer_printf(&name, "%s_ease", e->prefix);
    for (size_t i = 0; i < COUNT_OF(points); i++)
        buffer_printf(&name, "__%.6g", points[i]);
    buffer_puts(&name, curve->is_fine ? "__fine" : "");
    for (char *at = name.bytes; (at = strpbrk(at, ".-")); at++)
        *at = *at == '.' ? '_' : 'm';
    return buffer_text(&name);
}

const char *ease_table(struct emitter *e, size_t ease)
{
    enum { PER_LINE = 2 };
    const char *name = table_name(e, ease);
    if (map_find_name(&e->given_names, name) != NONE)
        return name;
    map_intern_name(e->arena, &e->given_names, name, 0);
    const struct ease_plan *table = &e->plan->eases.knotted.at[ease];
    put(&e->tables, "static const morf__knot %s[%zu] = {", name, table->knots.count);
    for (size_t i = 0; i < table->knots.count; i++) {
        bool ends_line = i % PER_LINE == PER_LINE - 1 || i + 1 == table->knots.count;
        buffer_printf(&e->tables, "{.x = %d, .y = %d},%c", table->knots.at[i].x,
                      table->knots.at[i].y, ends_line ? '\n' : ' ');
    }
    put(&e->tables, "};");
    return name;
}

static void put_pieces(struct emitter *e, const struct curve_plan *curve)
{
    const struct ease *ease = &curve->ease;
    if (ease->kind == EASE_STEPS) {
        put(&e->tables, "MORF__STEPS(%u), /* %u */", ease->steps, curve->number);
        return;
    }
    put(&e->tables, "/* %u: ease (%.6g, %.6g, %.6g, %.6g) */", curve->number, ease->x1, ease->y1,
        ease->x2, ease->y2);
    for (size_t i = 0; i < curve->piece_count; i++) {
        const morf__parabola *piece = &e->plan->eases.pieces.at[curve->number - 1 + i];
        put(&e->tables, "MORF__PARABOLA(%d, %d, %d, %d, %d),",
            piece->end / (MORF__DONE >> piece->halvings) - 1, piece->halvings, piece->start,
            piece->slope, piece->bend);
    }
}

const char *pieces_table(struct emitter *e)
{
    const char *name = TEXT(e, "%s_curve__pieces", e->prefix);
    if (map_find_name(&e->given_names, name) != NONE)
        return name;
    map_intern_name(e->arena, &e->given_names, name, 0);
    put(&e->tables, "static const morf__parabola %s[] = {", name);
    EACH (curve, e->plan->eases.curves)
        put_pieces(e, curve);
    put(&e->tables, "};");
    return name;
}
