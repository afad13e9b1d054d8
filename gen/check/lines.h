/* What each mode line sets. The table of rules is at the end of lines.c. */
#ifndef GEN_CHECK_LINES_H
#define GEN_CHECK_LINES_H

#include "check/draft.h"

struct line_rule;
typedef void line_reader(struct draft *draft, const struct node *line,
                         const struct line_rule *rule);

struct line_rule {
    line_reader *read;
    unsigned kinds; /* for which it means something */
    enum channel channel;
    struct limits limits;
    script_token_kind_t words[4]; /* of a choice, in the order of their values */
};

/* Gives the line's numbers to the rule's channel and those after it. */
line_reader read_numbers;

/* Gives the channel the place of the line's word among the rule's. */
line_reader read_choice;

/* blends.c */
line_reader read_blend, read_alpha, read_addalpha;

/* layout_lines.c. The survey of all of an object's lines comes before any is read. */
line_reader read_size, read_padding, read_dock, read_stack, read_grow, read_mirror;
void survey_layout_line(struct object *object, const struct node *line);
void set_size(struct draft *draft, unsigned axis, enum size_form form, double value);

/* slices.c. Margins are checked against the texture once all of a mode's lines are read. */
line_reader read_slice;
void check_margins(const struct draft *draft);

/* text_lines.c */
line_reader read_anchor, read_lines;

void draft_read_line(struct draft *draft, const struct node *line);

/* Whether the line is for this kind of object. */
bool line_applies(const struct object *object, const struct node *line);

#endif
