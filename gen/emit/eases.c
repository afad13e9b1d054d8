/* The tables of Bézier eases. */
#include <string.h>

#include "emit/machine.h"

const char *ease_table(const struct emitter *e, size_t ease)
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

void put_eases(const struct emitter *e, struct buffer *code)
{
    enum { PER_LINE = 3 };
    for (size_t i = 0; i < e->plan->eases.count; i++) {
        const struct ease_plan *ease = &e->plan->eases.at[i];
        put(code, "static const morf_knot %s[] = {", ease_table(e, i));
        for (size_t k = 0; k < ease->knots.count; k++) {
            bool ends_line = k % PER_LINE == PER_LINE - 1 || k + 1 == ease->knots.count;
            buffer_printf(code, "{%d, %d},%c", ease->knots.at[k].x, ease->knots.at[k].y,
                          ends_line ? '\n' : ' ');
        }
        put(code, "};\n");
    }
}
