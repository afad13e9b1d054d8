/* The mode lines `blend`, `alpha` and `addalpha`. */
#include <math.h>

#include "check/lines.h"

static void set_blend(struct draft *draft, const struct node *line, unsigned blend)
{
    if (blend == MORF_BLEND_OFF && draft->facts->sees_through)
        blend = MORF_BLEND_NORMAL;
    draft_set(draft, CHANNEL_BLEND, blend);
    draft_set(draft, CHANNEL_ADDALPHA, line->kind == TOK_ADDALPHA);
    bool uses_source_alpha = (blend >> 4 & 3) == MORF_AS && (blend & 3) != (blend >> 2 & 3);
    if (blend != MORF_BLEND_OFF && !uses_source_alpha && !draft->facts->unfading)
        draft->facts->unfading = line;
}

void read_blend(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    static const uint8_t blends[TOK_COUNT] = {[TOK_NORMAL] = MORF_BLEND_NORMAL,
                                              [TOK_ADD] = MORF_BLEND_ADD,
                                              [TOK_SUB] = MORF_BLEND_SUB,
                                              [TOK_OFF] = MORF_BLEND_OFF};
    (void)rule;
    set_blend(draft, line, blends[line->children->kind]);
}

static unsigned read_color_term(struct diag *diag, const struct node *term)
{
    if (term->kind == TOK_CS || term->kind == TOK_CD)
        return term->kind == TOK_CS ? MORF_CS : MORF_CD;
    bool is_zero = (term->kind == TOK_NUMBER || term->kind == TOK_COMPUTED) && term->number == 0;
    if (!is_zero && term->kind != TOK_FAULTY)
        diag_error(diag, node_location(term),
                   "in `alpha A B C D`, A, B and D must each be `Cs`, `Cd` or `0`");
    return MORF_ZERO;
}

static unsigned read_alpha_term(struct diag *diag, const struct node *term)
{
    if (term->kind == TOK_AD || term->kind == TOK_FIX)
        return term->kind == TOK_AD ? MORF_AD : MORF_FIX;
    if (term->kind != TOK_AS)
        diag_error(diag, node_location(term), "in `alpha A B C D`, C must be `As`, `Ad` or `FIX`");
    return MORF_AS;
}

void read_alpha(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct node *term = line->children;
    unsigned terms[4];
    for (int i = 0; i < 4; i++, term = term->next)
        terms[i] = i == 2 ? read_alpha_term(diag, term) : read_color_term(diag, term);
    set_blend(draft, line, MORF_BLEND(terms[0], terms[1], terms[2], terms[3]));
    if (term)
        draft_set(draft, rule->channel, round(read_number(diag, term, rule->limits)));
}

void read_addalpha(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    set_blend(draft, line, MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS));
    draft_set(draft, rule->channel, read_number(diag, line->children, rule->limits));
    draft_set(draft, CHANNEL_FIX, read_number(diag, line->children->next, rule->limits) / 2);
}
