#include "parse/values.h"

#include <math.h>
#include <stdlib.h>

#include "morf_base.h"

enum { MAX_TICKS = 3600 * MORF_TICKS_PER_SECOND };

bool is_value(const struct node *node)
{
    return node && (is_number(node) || node->kind == TOK_BRACE || node->kind == TOK_QUOTED ||
                    node->kind == TOK_FAULTY);
}

/* A limit as the manual writes it: 16,383. */
static const char *grouped(struct arena *arena, long long number)
{
    if (llabs(number) < 1000)
        return arena_printf(arena, "%lld", number);
    return arena_printf(arena, "%s,%03lld", grouped(arena, number / 1000), llabs(number % 1000));
}

static bool is_in_range(struct diag *diag, const struct node *node, struct limits limits)
{
    if (node->kind == TOK_FAULTY)
        return false;
    if (node->kind != TOK_NUMBER && node->kind != TOK_COMPUTED) {
        diag_error(diag, node_location(node), "%s must be a plain number, not %s", limits.what,
                   value_noun(node));
        return false;
    }
    if (node->number >= limits.least && node->number <= limits.most)
        return true;
    const char *most = grouped(diag->arena, (long long)limits.most);
    if (limits.least == -limits.most)
        diag_error(diag, node_location(node), "%s must be within the limit of ±%s, not %.10g",
                   limits.what, most, node->number);
    else
        diag_error(diag, node_location(node), "%s must be from %s to %s, not %.10g", limits.what,
                   grouped(diag->arena, (long long)limits.least), most, node->number);
    return false;
}

double read_number(struct diag *diag, const struct node *node, struct limits limits)
{
    /* Adding zero makes -0 plain 0. */
    return is_in_range(diag, node, limits) ? node->number + 0.0 : fmax(limits.least, 0);
}

double read_angle(struct diag *diag, const struct node *node, struct limits limits)
{
    struct node plain = *node;
    plain.kind = node->kind == TOK_DEGREES ? TOK_NUMBER : node->kind;
    return read_number(diag, &plain, limits);
}

double read_whole(struct diag *diag, const struct node *node, struct limits limits)
{
    double number = read_number(diag, node, limits);
    if (fabs(number - round(number)) > 1e-9)
        diag_error(diag, node_location(node), "%s must be a whole number, not %.10g", limits.what,
                   number);
    return round(number) + 0.0;
}

uint32_t read_count(struct diag *diag, const struct node *node, struct limits limits)
{
    return (uint32_t)read_whole(diag, node, limits);
}

uint32_t read_ticks(struct diag *diag, const struct node *node)
{
    if (node->kind == TOK_FAULTY)
        return 1;
    struct location at = node_location(node);
    if (!is_number(node) || node->kind == TOK_DEGREES)
        diag_error(diag, at, "expected a time, not %s", value_noun(node));
    else if (node->number < 0)
        diag_error(diag, at, "a time cannot be negative");
    else if (round_ticks(node->number) > MAX_TICKS)
        diag_error(diag, at, "this time is over the limit of one hour (1,080,000 ticks)");
    else if (node->kind == TOK_NUMBER && node->number != floor(node->number))
        diag_error(diag, at, "ticks are whole numbers; for seconds, write %.10gs", node->number);
    else
        return (uint32_t)round_ticks(node->number);
    return 1;
}

const struct node *find_option(struct diag *diag, const struct node *first,
                               script_token_kind_t kind)
{
    const struct node *found = NULL;
    for (const struct node *node = first; node; node = node->next) {
        if (node->kind != kind)
            continue;
        if (found) {
            diag_error(diag, node_location(node), "`%s` is given twice", token_name(kind));
            diag_note(diag, node_location(found), "the first is here");
            break;
        }
        found = node;
    }
    return found;
}

void refuse_both(struct diag *diag, const struct node *one, const struct node *other)
{
    if (!one || !other)
        return;
    if (one->origin == other->origin && one->offset > other->offset) {
        refuse_both(diag, other, one);
        return;
    }
    diag_error(diag, node_location(other), "`%s` cannot go with `%s`", token_name(other->kind),
               token_name(one->kind));
    diag_note(diag, node_location(one), "`%s` is here", token_name(one->kind));
}
