/* The nodes of gen/plan/touch.h as C. */
#include "plan/touch.h"

#include "emit/names.h"
#include "emit/slots.h"
#include "emit/touch.h"

static const struct {
    const char *name;
    unsigned shift;
} FACTS[MORF__FACT_KINDS] = {
#define FACT(name, shift) [MORF__FACT_##name] = {"MORF__FACT_" #name, shift}
#define LENGTH(name) FACT(name, MORF_FIXED_BITS)
#define TURN(name) FACT(name, MORF_ANGLE_BITS)
    LENGTH(X),         LENGTH(Y),         FACT(VISIBLE, 0),
    FACT(DISABLED, 0), LENGTH(LEFT),      LENGTH(TOP),
    LENGTH(WIDTH),     LENGTH(HEIGHT),    LENGTH(SCROLL_X),
    LENGTH(SCROLL_Y),  FACT(PRI, 0),      FACT(MIRRORED, 0),
    LENGTH(EXTENT),    LENGTH(PADDING),   FACT(MASKED_AS, 0),
    TURN(SWEEP_FROM),  TURN(SWEEP_TO),    LENGTH(STROKE_WIDTH),
    FACT(CAP, 0),      FACT(FILL, 0),     FACT(MAGNI, MORF_MAGNI_BITS),
    LENGTH(DEPTH),     TURN(XANGLE),      TURN(YANGLE),
    TURN(ANGLE),       LENGTH(STRETCH_X), LENGTH(STRETCH_Y),
    TURN(SKEW),
};

/* The screen has no name that an object could have too. */
static const char *symbol_for(const struct emitter *e, const char *kind, size_t object)
{
    return object == NONE ? TEXT(e, "%s_screen_%s", e->prefix, kind)
                          : private_symbol(e, kind, e->script->objects.at[object].name);
}

const char *node_constant(const struct emitter *e, size_t node)
{
    return symbol_for(e, "node", e->touch->nodes.at[node].object);
}

static void put_facts(const struct emitter *e, struct buffer *code, const struct fact_list *list)
{
    static const char *const sources[] = {"MORF__CONSTANT", "MORF__IN_WORD", "MORF__IN_COORD",
                                          "MORF__IN_BYTE"};
    if (!list->facts.count)
        return;
    put(code, "static const morf__fact %s[] = {", symbol_for(e, "facts", list->object));
    EACH (fact, list->facts) {
        put(code, "{%s, %s, %s},", FACTS[fact->kind].name, sources[fact->source],
            fact->kind == MORF__FACT_MASKED_AS
                ? object_number(e, (size_t)fact->value)
                : number_literal(e, fact->value, FACTS[fact->kind].shift));
    }
    put(code, "};\n");
}

static const char *flags_text(const struct emitter *e, unsigned flags)
{
    static const char *const names[] = {"TAKES",  "FOCUSABLE", "HOLDS", "CLIPS", "DRAWS",
                                        "MASKED", "MAGNIFIES", "TURNS", "WARPED"};
    _Static_assert(MORF__WARPED == 1 << (COUNT_OF(names) - 1), "a flag has no name");
    struct buffer text = new_code(e);
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (flags >> bit & 1)
            buffer_printf(&text, "%sMORF__%s", text.size ? " | " : "", names[bit]);
    }
    return text.size ? buffer_text(&text) : "0";
}

static void put_form(const struct emitter *e, struct buffer *code, const struct touch_form *form)
{
    static const char *const bodies[] = {"BOX", "ELLIPSE", "ARC", "DRAWN"};
    const struct fact_list *list = &e->touch->fact_lists.at[form->facts];
    put(code, "[%s] = {", symbol_for(e, "form", form->object));
    if (list->facts.count)
        put(code, ".facts = %s,\n.fact_count = %zu,", symbol_for(e, "facts", list->object),
            list->facts.count);
    if (list->slot_count)
        put(code, ".slot_count = %zu,", list->slot_count);
    put(code, ".reach = {%d, %d, %d, %d},", form->reach.x0, form->reach.y0, form->reach.x1,
        form->reach.y1);
    if (form->flags)
        put(code, ".flags = %s,", flags_text(e, form->flags));
    if (form->margin)
        put(code, ".margin = %u,", form->margin);
    if (form->body != MORF__BODY_BOX)
        put(code, ".body = MORF__BODY_%s,", bodies[form->body]);
    put(code, "},");
}

static void put_slots(const struct emitter *e, struct buffer *code, const struct touch_node *node)
{
    EACH (channel, node->slots)
        put(code, "offsetof(%s_layout, %s),", e->prefix,
            node->object == NONE ? TEXT(e, "screen_%s", channel_name(e, *channel))
                                 : drawn_member(e, node->object, *channel));
}

static void put_node(const struct emitter *e, struct buffer *code, const struct touch_node *node,
                     size_t first_slot)
{
    size_t index = (size_t)(node - e->touch->nodes.at);
    put(code, "[%s] = {", node_constant(e, index));
    if (node->object != NONE)
        put(code, ".object = %s,\n.parent = %s,", object_number(e, node->object),
            node_constant(e, node->parent));
    put(code, ".form = %s,", symbol_for(e, "form", e->touch->forms.at[node->form].object));
    put(code, ".size = %zu, .x = %d, .y = %d, .top = %d, .bottom = %d,", node->end - index,
        node->place[0], node->place[1], node->top, node->bottom);
    put(code, ".best = %s,", node->best == NONE ? "UINT16_MAX" : object_number(e, node->best));
    if (node->gate)
        put(code, ".gate = %s,", node_constant(e, node->gate));
    if (node->slots.count)
        put(code, ".first_slot = %zu,", first_slot);
    put(code, "},");
}

void put_touch_nodes(const struct emitter *e, struct buffer *code)
{
    const struct touch_plan *touch = e->touch;
    struct buffer rows = new_code(e), slots = new_code(e);
    size_t slot_count = 0;
    put(code, "/* What the pointer and the keys know of the objects. Like ones share a form. */");
    put(code, "enum {");
    for (size_t i = 0; i < touch->nodes.count; i++)
        put(code, "%s,", node_constant(e, i));
    put(code, "};\n\nenum {");
    EACH (form, touch->forms)
        put(code, "%s,", symbol_for(e, "form", form->object));
    put(code, "};\n");
    EACH (list, touch->fact_lists)
        put_facts(e, code, list);
    put(code, "static const morf__node_form %s_node_forms[] = {", e->prefix);
    EACH (form, touch->forms)
        put_form(e, code, form);
    put(code, "};\n");

    EACH (node, touch->nodes) {
        put_node(e, &rows, node, slot_count);
        put_slots(e, &slots, node);
        slot_count += node->slots.count;
    }
    put(code, "static const uint32_t %s_node_slots[] = {\n%s};\n", e->prefix,
        slot_count ? buffer_text(&slots) : "0,\n");
    put(code, "static const morf__node %s_nodes[] = {\n%s};\n", e->prefix, buffer_text(&rows));
}
