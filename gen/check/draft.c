#include "check/draft.h"

#include <stdlib.h>

void draft_begin(struct draft *draft, const struct node *line, const struct node *node)
{
    *APPEND(draft->checker->arena, draft->givers) = (struct giver){line, node, 0};
}

static void warn_of_replacing(struct diag *diag, const struct giver *old, const struct giver *later)
{
    /* An included file or a component may hold defaults, which are there to be replaced. */
    if (old->line->origin->source != later->line->origin->source ||
        old->line->origin->scope != later->line->origin->scope)
        return;
    const char *name = token_name(old->line->kind), *other = token_name(later->line->kind);
    if (later->line->kind == TOK_TEX && old->line->kind != TOK_TEX && old->line->kind != TOK_TEXOFF)
        diag_warning(diag, node_location(old->node),
                     "this `%s` has no effect, since `tex` resets it: put it after `tex`", name);
    else
        diag_warning(diag, node_location(old->node),
                     "this `%s` has no effect, since a later line of the mode replaces it", name);
    diag_note(diag, node_location(later->line), "`%s` is here", other);
}

void draft_set(struct draft *draft, channel_id channel, double value)
{
    struct giver *giver = &draft->givers.at[draft->givers.count - 1];
    giver->values++;
    if (!draft->is_set[channel])
        draft->channels[draft->count++] = channel;
    else if (!--draft->givers.at[draft->giver_of[channel]].values)
        warn_of_replacing(draft->checker->diag, &draft->givers.at[draft->giver_of[channel]], giver);
    draft->giver_of[channel] = draft->givers.count - 1;
    draft->is_set[channel] = true;
    draft->values[channel] = value;
}

void draft_set_reference(struct draft *draft, channel_id channel, size_t index)
{
    draft_set(draft, channel, index == NONE ? -1 : (double)index);
}

int compare_channels(const void *left, const void *right)
{
    channel_id a = *(const channel_id *)left, b = *(const channel_id *)right;
    return (a > b) - (a < b);
}

void draft_finish(struct draft *draft, struct mode *mode)
{
    qsort(draft->channels, draft->count, sizeof(channel_id), compare_channels);
    RESERVE(draft->checker->arena, mode->settings, draft->count);
    for (size_t i = 0; i < draft->count; i++) {
        channel_id channel = draft->channels[i];
        if (draft->is_set[channel])
            mode->settings.at[mode->settings.count++] =
                (struct setting){channel, draft->values[channel]};
        draft->is_set[channel] = false;
    }
    draft->count = draft->givers.count = 0;
    draft->visibility = draft->string = NULL;
}
