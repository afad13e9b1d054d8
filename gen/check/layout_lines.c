/* The mode lines of layout, and sizes in all their forms. */
#include "check/lines.h"

static bool is_sizing(const struct node *line)
{
    return line->kind == TOK_SIZE || line->kind == TOK_WIDTH || line->kind == TOK_HEIGHT;
}

/* What a line of a size gives to one axis, or NULL. */
static const struct node *side_of(const struct node *line, unsigned axis)
{
    const struct node *first = line->children;
    if (line->kind == TOK_SIZE)
        return axis && first && first->next ? first->next : first;
    return line->kind == (axis ? TOK_HEIGHT : TOK_WIDTH) ? first : NULL;
}

void survey_layout_line(struct object *object, const struct node *line)
{
    for (unsigned axis = 0; axis < 2 && is_sizing(line); axis++) {
        const struct node *side = side_of(line, axis);
        object->has_size_forms[axis] |=
            side && (side->kind == TOK_PERCENT || side->kind == TOK_FIT);
    }
    if (line->kind == TOK_STACK && object->kind == KIND_EMPTY && !(object->exposed & EXPOSE_SIZE))
        object->starts_fitting = object->has_size_forms[0] = object->has_size_forms[1] = true;
    /* So that it is sized, and not given by its corners. */
    object->has_width |= line->kind == TOK_GROW && object->kind == KIND_WINDOW;
    object->is_laid_out |= object->has_size_forms[0] || object->has_size_forms[1] ||
                           line->kind == TOK_STACK || line->kind == TOK_DOCK ||
                           line->kind == TOK_MIRROR;
}

void set_size(struct draft *draft, unsigned axis, enum size_form form, double value)
{
    draft_set(draft, CHANNEL_WIDTH + axis, value);
    if (draft->object->has_size_forms[axis])
        draft_set(draft, CHANNEL_WIDTH_FORM + axis, form);
}

void read_size(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct limits percentage = {"a percentage", 0, 6400};
    for (unsigned axis = 0; axis < 2; axis++) {
        const struct node *side = side_of(line, axis);
        if (side && side->kind == TOK_FIT)
            set_size(draft, axis, SIZE_FIT, 0);
        else if (side && side->kind == TOK_PERCENT)
            set_size(draft, axis, SIZE_PERCENT, read_number(diag, side->children, percentage));
        else if (side)
            set_size(draft, axis, SIZE_PIXELS, read_number(diag, side, rule->limits));
    }
}

void read_padding(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line, rule);
    if (!line->children->next)
        draft_set(draft, CHANNEL_PADDING_Y, draft->values[CHANNEL_PADDING_X]);
}

void read_dock(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    read_numbers(draft, line, rule);
    draft_set(draft, CHANNEL_DOCKED, true);
}

void read_stack(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    struct diag *diag = draft->checker->diag;
    const struct node *axis = line->children, *gap = find_option(diag, axis->next, TOK_GAP);
    const struct node *across = find_option(diag, axis->next, TOK_ACROSS);
    const struct node *per = find_option(diag, axis->next, TOK_PER);
    script_token_kind_t side = across ? across->children->kind : TOK_START;
    draft_set(draft, CHANNEL_STACK, axis->kind == TOK_X ? STACK_X : STACK_Y);
    draft_set(draft, CHANNEL_GAP, gap ? read_number(diag, gap->children, rule->limits) : 0);
    draft_set(draft, CHANNEL_ACROSS,
              side == TOK_START    ? ACROSS_START
              : side == TOK_CENTER ? ACROSS_CENTER
                                   : ACROSS_END);
    draft_set(draft, CHANNEL_PER,
              per ? read_whole(diag, per->children, (struct limits){"`per`", 1, MAX_LENGTH}) : 0);
}

void read_grow(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    (void)line;
    draft_set(draft, rule->channel, true);
}

void read_mirror(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    draft_set(draft, rule->channel, line->children->kind == TOK_ON ? MIRROR_ON : MIRROR_OFF);
}
