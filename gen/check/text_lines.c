/* The mode lines that only text reads in its own way. */
#include "check/lines.h"

void read_anchor(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct node *down = line->children->next;
    bool is_baseline = down->kind == TOK_BASELINE, is_text = draft->object->kind == KIND_TEXT;
    if (is_baseline && !is_text)
        diag_error(diag, node_location(down), "only text has a `baseline`");
    draft_set(draft, CHANNEL_ANCHOR_X, read_number(diag, line->children, rule->limits));
    draft_set(draft, CHANNEL_ANCHOR_Y, is_baseline ? 0 : read_number(diag, down, rule->limits));
    if (is_text)
        draft_set(draft, CHANNEL_BASELINE, is_baseline);
}

void read_lines(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    draft_set(draft, rule->channel, read_whole(draft->checker->diag, line->children, rule->limits));
}
