/* `status` blocks, and the bodies that stand for them. */
#include "check/shapes.h"

static const struct node *first_line(const struct node *mode)
{
    return mode->kind == TOK_MODE ? mode->children->next : NULL;
}

/* The mode's last `tex` or `texoff`, or NULL. */
static const struct node *texture_line(const struct object *object, const struct node *mode)
{
    const struct node *found = NULL;
    for (const struct node *line = first_line(mode); line; line = line->next) {
        if ((line->kind == TOK_TEX || line->kind == TOK_TEXOFF) && line_applies(object, line))
            found = line;
    }
    return found;
}

static void survey_line(struct object *object, struct object_facts *facts, const struct node *line)
{
    object->has_width |= line->kind == TOK_SIZE || line->kind == TOK_WIDTH;
    object->has_height |= line->kind == TOK_SIZE || line->kind == TOK_HEIGHT;
    for (const struct node *color = line->kind == TOK_COLOR ? line->children : NULL; color;
         color = color->next)
        facts->sees_through |= is_see_through(color);
}

/* What any one line means depends on some others, wherever they stand. */
static void survey(struct object *object, struct object_facts *facts, const struct node *modes)
{
    const struct node *first = NULL;
    bool has_texture = false;
    for (const struct node *mode = modes; mode; mode = mode->next) {
        first = !first && mode->kind == TOK_MODE ? mode : first;
        for (const struct node *line = first_line(mode); line; line = line->next) {
            if (!line_applies(object, line))
                continue;
            survey_line(object, facts, line);
            survey_layout_line(object, line);
            survey_shape_line(object, facts, line);
            has_texture |= line->kind == TOK_TEX;
        }
    }
    object->sized_by_texture &= !(object->has_width && object->has_height);
    object->may_mask &= object->is_shape;
    object->starts_blending |= facts->sees_through;
    /* With no `texoff`, it is taken to be waiting for its texture. */
    const struct node *start = first ? texture_line(object, first) : NULL;
    if (start ? start->kind == TOK_TEX : has_texture)
        facts->color_use = COLOR_TINT;
}

/* In a window that has a size, the second vertex is one more way to give that. */
static void turn_corner_into_size(struct draft *draft)
{
    for (channel_id axis = 0; axis < 2; axis++) {
        channel_id near = CHANNEL_X + axis, far = channel_of_vertex(CHANNEL_X, 1) + axis;
        if (!draft->is_set[far])
            continue;
        double origin =
            draft->is_set[near] ? draft->values[near] : starting_value(draft->object, near);
        if (!draft->is_set[CHANNEL_WIDTH + axis])
            set_size(draft, axis, SIZE_PIXELS, draft->values[far] - origin);
        else
            diag_warning(draft->checker->diag,
                         node_location(draft->givers.at[draft->giver_of[far]].node),
                         "this corner's %s has no effect, since the window's %s is given too",
                         CHANNELS[near].name, CHANNELS[CHANNEL_WIDTH + axis].name);
        draft->is_set[far] = false;
    }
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
            draft->string, has_font ? (size_t)draft->values[CHANNEL_FONT] : NONE, false};
    }
}

static void check_mode(struct draft *draft, struct object *object, const struct node *node)
{
    struct checker *checker = draft->checker;
    const struct node *name = node->children, *texture = texture_line(object, node);
    draft->color_use = !texture                   ? draft->facts->color_use
                       : texture->kind == TOK_TEX ? COLOR_TINT
                                                  : COLOR_PLAIN;
    size_t index = names_declare(checker->diag, &draft->facts->modes, name);
    for (const struct node *line = name->next; line && !checker_is_done(checker);
         line = line->next) {
        if (line->kind == TOK_REFTRI)
            check_reftri(checker, line);
        else
            draft_read_line(draft, line);
    }
    if (is_sized_window(object))
        turn_corner_into_size(draft);
    note_facts(draft);
    check_margins(draft);
    struct mode mode = {.name = name->text, .at = node_location(name)};
    draft_finish(draft, &mode);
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
        diag_error(diag, node_location(name), "\"%s\" has a %s already; put its modes in one",
                   name->text, checker->facts[index].has_body ? "body" : "`status`");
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

    draft->facts->has_body |= status->kind == TOK_BODY;
    survey(object, draft->facts, name->next);

    bool has_modes = false;
    for (const struct node *node = name->next; node; node = node->next)
        has_modes |= node->kind == TOK_MODE;
    if (!has_modes)
        diag_error(checker->diag, node_location(status), "a `status` needs at least one `mode`");
    for (const struct node *node = name->next; node && !checker_is_done(checker);
         node = node->next) {
        if (node->kind == TOK_REFTRI)
            check_reftri(checker, node);
        else
            check_mode(draft, object, node);
    }
}
