/* The mode line `slice`. */
#include "check/lines.h"

void read_slice(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *margin = line->children->kind == TOK_OFF ? NULL : line->children;
    if (margin && draft->facts->has_clips)
        diag_warning(draft->checker->diag, node_location(line),
                     "this `slice` has no effect, since a cel is drawn at its own size");
    for (channel_id side = rule->channel; side <= CHANNEL_SLICE_BOTTOM; side++) {
        draft_set(draft, side, margin ? read_count(draft->checker->diag, margin, rule->limits) : 0);
        margin = margin ? margin->next : NULL;
    }
}

void check_margins(const struct draft *draft)
{
    static const char *const sides[] = {"wide", "high"};
    if (!draft->is_set[CHANNEL_SLICE_LEFT])
        return;
    double texture = draft->is_set[CHANNEL_TEXTURE]
                         ? draft->values[CHANNEL_TEXTURE]
                         : starting_value(draft->object, CHANNEL_TEXTURE);
    if (texture < 0 || checker_has_failed(draft->checker))
        return;
    const struct texture *shown = &draft->checker->script->art.textures.at[(size_t)texture];
    for (unsigned axis = 0; axis < 2; axis++) {
        double margins =
            draft->values[CHANNEL_SLICE_LEFT + axis] + draft->values[CHANNEL_SLICE_RIGHT + axis];
        unsigned side = axis ? shown->picture.height : shown->picture.width;
        if (margins > side) {
            diag_warning(
                draft->checker->diag,
                node_location(draft->givers.at[draft->giver_of[CHANNEL_SLICE_LEFT]].line),
                "these margins come to %g texels, but \"%s\" is only %u %s, so they shrink",
                margins, shown->name, side, sides[axis]);
            return;
        }
    }
}
