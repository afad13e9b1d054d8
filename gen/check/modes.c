/* `status` blocks. */
#include <stdlib.h>

#include "check/lines.h"

static bool has_line(const struct node *mode, script_token_kind_t kind)
{
    const struct node *line = mode->kind == TOK_MODE ? mode->children->next : NULL;
    while (line && line->kind != kind)
        line = line->next;
    return line != NULL;
}

static int compare_channels(const void *left, const void *right)
{
    channel_id a = *(const channel_id *)left, b = *(const channel_id *)right;
    return (a > b) - (a < b);
}

static void note_facts(struct draft *draft)
{
    struct object_facts *facts = draft->facts;
    facts->is_linear |= draft->is_set[CHANNEL_LINEAR] && draft->values[CHANNEL_LINEAR] != 0;
    facts->is_scaling |= draft->is_set[CHANNEL_MAGNI] && draft->values[CHANNEL_MAGNI] != 1;
    for (channel_id angle = CHANNEL_ANGLE; angle <= CHANNEL_YANGLE; angle++)
        facts->is_turned |= draft->is_set[angle];
    if (draft->string) {
        bool has_font = draft->is_set[CHANNEL_FONT] && draft->values[CHANNEL_FONT] >= 0;
        *APPEND(draft->checker->arena, facts->strings) = (struct shown_string){
            draft->string, has_font ? (size_t)draft->values[CHANNEL_FONT] : NONE};
    }
}

/* Moves the draft's values into the mode, which leaves the draft empty. */
static void finish(struct draft *draft, struct mode *mode)
{
    qsort(draft->channels, draft->count, sizeof(channel_id), compare_channels);
    RESERVE(draft->checker->arena, mode->settings, draft->count);
    mode->settings.count = draft->count;
    for (size_t i = 0; i < draft->count; i++) {
        channel_id channel = draft->channels[i];
        mode->settings.at[i] = (struct setting){channel, draft->values[channel]};
        draft->is_set[channel] = false;
    }
    draft->count = 0;
    draft->uv = draft->visibility = draft->string = NULL;
}

static void check_mode(struct draft *draft, struct object *object, const struct node *name)
{
    struct checker *checker = draft->checker;
    size_t index = names_declare(checker->diag, &draft->facts->modes, name);
    for (const struct node *line = name->next; line && !checker_is_done(checker);
         line = line->next) {
        if (line->kind == TOK_REFTRI)
            check_reftri(checker, line);
        else
            draft_read_line(draft, line);
    }
    note_facts(draft);
    struct mode mode = {.name = name->text, .at = node_location(name)};
    finish(draft, &mode);
    if (index != NONE)
        *APPEND(checker->arena, object->modes) = mode;
    checker->too_large |= draft->facts->modes.is_incomplete;
}

/* The object that the status is for, or NONE after an error that leaves nothing to check. */
static size_t find_subject(struct checker *checker, const struct node *name, size_t declared)
{
    struct diag *diag = checker->diag;
    size_t index = names_find(diag, &checker->objects, name);
    if (index == NONE)
        return NONE;
    if (index >= declared) {
        diag_error(diag, node_location(name), "\"%s\" must be declared before its `status`",
                   name->text);
        diag_note(diag, checker->script->objects.at[index].at, "it is declared here");
    }
    if (checker->facts[index].status) {
        diag_error(diag, node_location(name), "\"%s\" has a `status` already; put its modes in one",
                   name->text);
        diag_note(diag, node_location(checker->facts[index].status), "the first is here");
    }
    checker->facts[index].status = name;
    return index;
}

void check_status(struct checker *checker, const struct node *status, size_t declared)
{
    const struct node *name = status->children;
    size_t index = find_subject(checker, name, declared);
    if (index == NONE)
        return;
    struct object *object = &checker->script->objects.at[index];
    if (!checker->draft)
        checker->draft = NEW(checker->arena, struct draft, 1);
    struct draft *draft = checker->draft;
    draft->checker = checker;
    draft->object = object;
    draft->facts = &checker->facts[index];

    bool has_modes = false;
    for (const struct node *node = name->next; node; node = node->next) {
        has_modes |= node->kind == TOK_MODE;
        object->sized_by_texture &= !has_line(node, TOK_SIZE);
    }
    if (!has_modes)
        diag_error(checker->diag, node_location(status), "a `status` needs at least one `mode`");
    for (const struct node *node = name->next; node && !checker_is_done(checker);
         node = node->next) {
        if (node->kind == TOK_REFTRI)
            check_reftri(checker, node);
        else
            check_mode(draft, object, node->children);
    }
}
