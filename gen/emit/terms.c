#include "emit/terms.h"

#include <stdlib.h>
#include <string.h>

#include "emit/art.h"
#include "emit/homes.h"
#include "emit/names.h"
#include "emit/slots.h"

/* How tightly a piece of C binds. */
enum binding { BINDS_CHOICE, BINDS_OR, BINDS_AND, BINDS_EQUAL, BINDS_SUM, BINDS_PREFIX, BINDS_ALL };

struct phrase {
    const char *text;
    enum binding binding;
};

static struct phrase phrase_of(struct emitter *e, const struct term *term);

static const char *bound(struct emitter *e, const struct term *term, enum binding least)
{
    struct phrase phrase = phrase_of(e, term);
    return phrase.binding < least ? TEXT(e, "(%s)", phrase.text) : phrase.text;
}

const char *term_text(struct emitter *e, const struct term *term)
{
    return phrase_of(e, term).text;
}

static const char *object_name(const struct emitter *e, int64_t object)
{
    return e->script->objects.at[object].name;
}

static const char *slot_offset(const struct emitter *e, size_t object, channel_id channel)
{
    size_t index = plan_slot(e->plan, object, channel)->in_family ? e->plan->objects[object].lane
                                                                  : channel_vertex(channel);
    return TEXT(e, "offsetof(%s_layout, %s)", e->prefix,
                slot_member(e, object, channel, TEXT(e, "%zu", index)));
}

const char *known_literal(const struct emitter *e, const struct term *term, size_t index)
{
    int64_t number = term_number_at(term, index);
    switch (term->known.notation) {
    case NOTATION_NUMBER:
        break;
    case NOTATION_BITS:
        return TEXT(e, "0x%llX", (long long)number);
    case NOTATION_SCALE:
        return scale_literal(e, number);
    case NOTATION_CHOICE:
        return slot_literal(e, &(struct slot){.channel = term->channel}, (double)number);
    case NOTATION_OBJECT:
        return object_number(e, (size_t)number);
    case NOTATION_LAID:
        return laid_constant(e, (size_t)number);
    case NOTATION_PLAYER:
        return private_symbol(e, "player", object_name(e, number));
    case NOTATION_SLOT_OFFSET:
        return slot_offset(e, (size_t)(number >> 32), (channel_id)number);
    case NOTATION_TEXT_OFFSET:
        return TEXT(e, "offsetof(%s_layout, %s.text)", e->prefix, object_member(e, (size_t)number));
    }
    return number_literal(e, (int32_t)number, term->shift);
}

const char *column_name(const struct emitter *e, const struct batch *b, size_t column)
{
    const char *name = b->columns.at[column]->name;
    size_t twins = 0;
    for (size_t i = 0; i < column; i++)
        twins += !strcmp(b->columns.at[i]->name, name);
    return twins ? TEXT(e, "%s_%zu", name, twins + 1) : name;
}

static void add_multiple(const struct emitter *e, struct buffer *sum, int64_t factor,
                         unsigned shift, const char *variable)
{
    if (!factor)
        return;
    buffer_puts(sum, !sum->size ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ");
    if (llabs(factor) != 1)
        buffer_printf(sum, "%s * ", number_literal(e, (int32_t)llabs(factor), shift));
    buffer_puts(sum, variable);
}

static struct phrase formula_phrase(const struct emitter *e, const struct term *term)
{
    const struct progression *formula = &term->known.formula;
    const char *index = term->known.batch->index;
    unsigned shift = term->known.whole ? 0 : term->shift;
    struct buffer sum = new_code(e);
    if (term->known.notation != NOTATION_NUMBER)
        buffer_puts(&sum, known_literal(e, term, 0));
    else if (formula->first)
        buffer_puts(&sum, number_literal(e, (int32_t)formula->first, shift));
    bool is_index = !sum.size && formula->step == 1 && !formula->jump;
    add_multiple(e, &sum, formula->step, shift, index);
    add_multiple(e, &sum, formula->jump, shift, TEXT(e, "(%s >> %u)", index, formula->run_bits));
    return (struct phrase){buffer_text(&sum), is_index ? BINDS_ALL : BINDS_SUM};
}

static const char *factor_text(struct emitter *e, const struct term *term, const char *role,
                               const int32_t *numbers, size_t count, const char *index)
{
    const char *object = own_part(e, batch_object(term->known.batch)->name);
    struct column column = {TEXT(e, "%s__%s__%s", role, object, term->name), numbers, count};
    return column_expression(e, column, C_INT32, index);
}

static struct phrase factors_phrase(struct emitter *e, const struct term *term)
{
    const struct factors *factors = term->known.factors;
    const char *index = term->known.batch->index, *instance = index, *place = "0";
    if (factors->length > 1) {
        instance = TEXT(e, "(%s * %d >> %d)", index, factors->multiplier, FACTOR_SHIFT);
        place = TEXT(e, "(%s - %zu * %s)", index, factors->length, instance);
    }
    const char *base = factor_text(e, term, "bases", factors->bases, factors->length, place);
    const char *start = factor_text(e, term, "starts", factors->starts, factors->length, place);
    const char *extra =
        factor_text(e, term, "extras", factors->extras.at, factors->extras.count,
                    strcmp(start, "0") ? TEXT(e, "(%s + %s)", start, instance) : instance);
    if (!strcmp(base, "0") || !strcmp(extra, "0"))
        return (struct phrase){strcmp(base, "0") ? base : extra, BINDS_ALL};
    return (struct phrase){TEXT(e, "%s + %s", base, extra), BINDS_SUM};
}

static struct phrase known_phrase(struct emitter *e, const struct term *term)
{
    const struct known *known = &term->known;
    if (known->count == 1)
        return (struct phrase){known_literal(e, term, 0),
                               known->numbers[0] < 0 ? BINDS_PREFIX : BINDS_ALL};
    struct phrase phrase = {NULL, BINDS_ALL};
    if (known->factors)
        phrase = factors_phrase(e, term);
    else if (known->has_formula)
        phrase = formula_phrase(e, term);
    else
        phrase.text =
            TEXT(e, "%s->%s", known->batch->row, column_name(e, known->batch, known->column));
    if (!known->whole)
        return phrase;
    return (struct phrase){TEXT(e, "%s(%s)", whole_unit_macro(term->shift), phrase.text),
                           BINDS_ALL};
}

static struct phrase operation_phrase(struct emitter *e, const struct term *term)
{
    static const struct {
        const char *sign;
        enum binding own, left, right;
    } forms[] = {
        /* Compilers ask for parentheses around an && within an ||. */
        [OPERATION_CHOOSE] = {"?", BINDS_CHOICE, BINDS_OR, BINDS_OR},
        [OPERATION_OR] = {"||", BINDS_OR, BINDS_EQUAL, BINDS_EQUAL},
        [OPERATION_AND] = {"&&", BINDS_AND, BINDS_AND, BINDS_AND},
        [OPERATION_EQUAL] = {"==", BINDS_EQUAL, BINDS_SUM, BINDS_SUM},
        [OPERATION_UNEQUAL] = {"!=", BINDS_EQUAL, BINDS_SUM, BINDS_SUM},
        [OPERATION_ADD] = {"+", BINDS_SUM, BINDS_SUM, BINDS_SUM},
        [OPERATION_SUBTRACT] = {"-", BINDS_SUM, BINDS_SUM, BINDS_PREFIX},
        [OPERATION_NEGATE] = {"-", BINDS_PREFIX, BINDS_ALL, BINDS_ALL},
        [OPERATION_NOT] = {"!", BINDS_PREFIX, BINDS_ALL, BINDS_ALL},
        [OPERATION_ADDRESS] = {"&", BINDS_PREFIX, BINDS_ALL, BINDS_ALL},
    };
    const char *sign = forms[term->operation].sign;
    const char *text = bound(e, term->operands.at[0], forms[term->operation].left);
    if (term->operands.count == 1)
        text = TEXT(e, "%s%s", sign, text);
    for (size_t i = 1; i < term->operands.count; i++, sign = ":")
        text = TEXT(e, "%s %s %s", text, sign,
                    bound(e, term->operands.at[i], forms[term->operation].right));
    return (struct phrase){text, forms[term->operation].own};
}

static const char *operand_list(struct emitter *e, const struct term *term)
{
    struct buffer list = new_code(e);
    for (size_t i = 0; i < term->operands.count; i++) {
        buffer_puts(&list, i ? ", " : "");
        if (term->fields)
            buffer_printf(&list, ".%s = ", term->fields[i]);
        buffer_puts(&list, term_text(e, term->operands.at[i]));
    }
    return buffer_text(&list);
}

static const char *first_operand(struct emitter *e, const struct term *term)
{
    return term->operands.count ? bound(e, term->operands.at[0], BINDS_ALL) : NULL;
}

static const char *postfix_text(struct emitter *e, const struct term *term)
{
    switch (term->kind) {
    case TERM_GLOBAL:
        return TEXT(e, "%s_%s", e->prefix, term->name);
    case TERM_TEXTURES:
        return textures_table(e);
    case TERM_SLOT:
        return slot_place(e, term->object, term->channel, first_operand(e, term));
    case TERM_TWIN_SLOT:
        return twin_place(e, term->object, term->channel, term_text(e, term->operands.at[0]),
                          term->operands.count > 1 ? bound(e, term->operands.at[1], BINDS_ALL)
                                                   : NULL);
    case TERM_TWIN_TEXT:
        return TEXT(e, "self->%s[%s].text", home_name(&e->object_homes[term->object]),
                    operand_list(e, term));
    case TERM_SLOT_AT:
        return TEXT(e, "MORF__AT(%s, self, %s)",
                    c_type_name(slot_type(e, plan_slot(e->plan, term->object, term->channel))),
                    operand_list(e, term));
    case TERM_TEXT:
        if (term->operands.count)
            return TEXT(e, "&MORF__AT(char, self, %s)", operand_list(e, term));
        return TEXT(e, "self->%s.text", object_member(e, term->object));
    case TERM_MEMBER:
        return TEXT(e, "%s.%s", first_operand(e, term), term->name);
    case TERM_POINTED:
        return TEXT(e, "%s->%s", first_operand(e, term), term->name);
    case TERM_ELEMENT:
        return TEXT(e, "%s[%s]", first_operand(e, term), term_text(e, term->operands.at[1]));
    case TERM_CALL:
        return TEXT(e, "%s(%s)", term->name, operand_list(e, term));
    case TERM_OWN_CALL:
        return TEXT(e, "%s(%s)",
                    private_symbol(e, term->name, object_name(e, (int64_t)term->object)),
                    operand_list(e, term));
    case TERM_RECORD:
        return TEXT(e, "{%s}", term->operands.count ? operand_list(e, term) : "0");
    case TERM_NAME:
    case TERM_KNOWN:
    case TERM_OPERATION:
    case TERM_CAST:
        break;
    }
    return term->name;
}

static struct phrase phrase_of(struct emitter *e, const struct term *term)
{
    if (term->kind == TERM_KNOWN)
        return known_phrase(e, term);
    if (term->kind == TERM_OPERATION)
        return operation_phrase(e, term);
    if (term->kind == TERM_CAST)
        return (struct phrase){TEXT(e, "(%s)%s", term->name, first_operand(e, term)), BINDS_PREFIX};
    return (struct phrase){postfix_text(e, term), BINDS_ALL};
}
