/* Lines that are sound, but that the rest of the script keeps from having any effect. */
#include "check/lines.h"
#include "model/shape.h"

/* What an object is, over all of its modes, and what lies around it. */
struct setup {
    bool has_children, has_texture;
    bool is_under_pivot, uses_fix, blends;
    bool is_filled, is_stroked, is_cut; /* the last by a dash or a trim */
};

struct surveyor {
    struct checker *checker;
    struct setup *setups;
    bool has_lights, reads_stored_alpha;
};

static void note_setting(struct surveyor *surveyor, struct setup *setup,
                         const struct setting *setting)
{
    setup->has_texture |= setting->channel == CHANNEL_TEXTURE && setting->value >= 0;
    surveyor->has_lights |= setting->channel == CHANNEL_LIGHT && setting->value >= 0;
    setup->is_filled |= setting->channel == CHANNEL_FILL && setting->value != MORF__PAINT_OFF;
    setup->is_stroked |= setting->channel == CHANNEL_STROKE && setting->value != MORF__PAINT_OFF;
    setup->is_cut |= setting->channel >= CHANNEL_TRIM_FROM && setting->channel <= CHANNEL_DASHES &&
                     setting->value != channel_info(setting->channel)->initial;
    if (setting->channel != CHANNEL_BLEND || setting->value == MORF_BLEND_OFF)
        return;
    unsigned factor = (unsigned)setting->value >> 4 & 3;
    setup->blends = true;
    setup->uses_fix |= factor == MORF_FIX;
    surveyor->reads_stored_alpha |= factor == MORF_AD;
}

static void survey_object(struct surveyor *surveyor, size_t index)
{
    const struct object *objects = surveyor->checker->script->objects.at, *object = &objects[index];
    struct setup *setup = &surveyor->setups[index];
    setup->has_texture =
        object->kind == KIND_TEXT || object->flipbook != NONE || object->exposed & EXPOSE_TEX;
    setup->blends = starting_value(object, CHANNEL_BLEND) != MORF_BLEND_OFF ||
                    surveyor->checker->facts[index].fading;
    if (object->exposed & EXPOSE_COLOR)
        note_setting(surveyor, setup, &(struct setting){colored_paint(object), MORF__PAINT_COLOR});
    if (object->parent != NONE) {
        surveyor->setups[object->parent].has_children = true;
        setup->is_under_pivot = surveyor->setups[object->parent].is_under_pivot ||
                                objects[object->parent].kind == KIND_PIVOT;
    }
    EACH (mode, object->modes) {
        EACH (setting, mode->settings)
            note_setting(surveyor, setup, setting);
    }
}

static const struct node *nth(const struct node *node, size_t place)
{
    for (; node && place; place--)
        node = node->next;
    return node;
}

static const char *why_idle_on_shape(const struct object *object, const struct setup *setup,
                                     const struct node *line)
{
    script_token_kind_t kind = line->kind;
    bool is_closed = object->kind == KIND_RECT || object->kind == KIND_ELLIPSE;
    bool can_cross = object->kind == KIND_PATH || object->vertex_count > 2;
    if (!setup->is_stroked && (kind == TOK_STROKE || kind == TOK_CAP || kind == TOK_JOIN ||
                               kind == TOK_DASH || kind == TOK_TRIM))
        return line->children->kind == TOK_OFF ? NULL : "never has a stroke with a paint";
    if (kind == TOK_CAP && is_closed && !setup->is_cut)
        return "has no ends without a `dash` or a `trim`";
    if (kind == TOK_JOIN && !can_cross && object->kind != KIND_RECT)
        return "has no corners";
    if (kind == TOK_RULE && !setup->is_filled && !object->may_mask)
        return "never has a fill";
    if (kind == TOK_RULE && !can_cross)
        return "cannot cross itself";
    if (kind == TOK_FILL && object->vertex_count == 2 && line->children->kind != TOK_OFF)
        return "encloses nothing; a line is drawn by its `stroke`";
    if (kind == TOK_MASK && !setup->has_children)
        return "has no children, and it masks only those";
    return NULL;
}

/* Why the whole line does nothing, or NULL. */
static const char *why_idle(const struct surveyor *surveyor, size_t index, const struct node *line)
{
    const struct object *object = &surveyor->checker->script->objects.at[index];
    const struct setup *setup = &surveyor->setups[index];
    script_token_kind_t kind = line->kind;
    if (!setup->has_texture && (kind == TOK_UV || kind == TOK_UVSIZE || kind == TOK_FLIP ||
                                kind == TOK_FILTER || kind == TOK_PALETTE || kind == TOK_SLICE))
        return "never has a texture";
    if (kind == TOK_MAGNI && !setup->has_children)
        return "has no children, and it scales only those";
    if (!setup->has_children && !kind_draws(object->kind) &&
        (kind == TOK_STRETCH || kind == TOK_SKEW || kind == TOK_MATTE || kind == TOK_OPACITY ||
         kind == TOK_ANGLE || kind == TOK_XANGLE || kind == TOK_YANGLE))
        return "draws nothing and has no children";
    if (kind == TOK_DEPTH && !setup->is_under_pivot && !surveyor->has_lights &&
        !(object->exposed & EXPOSE_MOTION))
        return "is under no pivot; for the order of drawing, use `pri`";
    if (kind == TOK_CULL && !setup->is_under_pivot && object->kind != KIND_SPIN)
        return "cannot turn away";
    if (kind == TOK_ANCHOR && (object->kind == KIND_EMPTY || object->kind == KIND_PIVOT) &&
        !object->has_width && !object->has_height && !object->starts_fitting &&
        !some_mode_sets(object, CHANNEL_GROW))
        return "has no size";
    if (kind == TOK_STRING && surveyor->checker->facts[index].number)
        return "shows a number";
    return object->is_shape ? why_idle_on_shape(object, setup, line) : NULL;
}

/* A texture's alpha is tested even with blending off, so there an alpha can hide it. */
static void warn_of_idle_alpha(const struct surveyor *surveyor, size_t index,
                               const struct node *line)
{
    const struct setup *setup = &surveyor->setups[index];
    if (setup->blends || setup->has_texture || surveyor->reads_stored_alpha)
        return;
    for (const struct node *color = line->children; color; color = color->next) {
        if (color->kind != TOK_BRACE || nth(color->children, 3)->number >= 128)
            continue;
        diag_warning(surveyor->checker->diag, node_location(color),
                     "this alpha has no effect, since \"%s\" has no `blend normal`",
                     surveyor->checker->script->objects.at[index].name);
        return;
    }
}

static void check_line(const struct surveyor *surveyor, size_t index, const struct node *line)
{
    struct diag *diag = surveyor->checker->diag;
    const struct object *object = &surveyor->checker->script->objects.at[index];
    const char *why = why_idle(surveyor, index, line);
    if (why)
        diag_warning(diag, node_location(line), "`%s` has no effect, since \"%s\" %s",
                     token_name(line->kind), object->name, why);
    else if (line->kind == TOK_COLOR)
        warn_of_idle_alpha(surveyor, index, line);
    else if (line->kind == TOK_ALPHA && nth(line->children, 4) && !surveyor->setups[index].uses_fix)
        diag_warning(diag, node_location(nth(line->children, 4)),
                     "this value has no effect, since no equation of \"%s\" has `FIX`",
                     object->name);
    else if (line->kind == TOK_SHADE && line->children->kind == TOK_OFF && line->children->next)
        diag_warning(diag, node_location(line->children->next),
                     "a light has no effect with `shade off`");
}

static void check_lines(const struct surveyor *surveyor, size_t index)
{
    const struct node *status = surveyor->checker->facts[index].status;
    for (const struct node *mode = status ? status->next : NULL; mode; mode = mode->next) {
        for (const struct node *line = mode->kind == TOK_MODE ? mode->children->next : NULL; line;
             line = line->next) {
            if (line_applies(&surveyor->checker->script->objects.at[index], line))
                check_line(surveyor, index, line);
        }
    }
}

/* Unlike a sprite, a shape has no colour until it is given one. One with children may be there
 * only to mask or to place them. */
static void warn_of_unseen_shape(const struct surveyor *surveyor, size_t index)
{
    const struct object *object = &surveyor->checker->script->objects.at[index];
    const struct setup *setup = &surveyor->setups[index];
    if (object->is_shape && !object->has_stroke && !object->may_mask && !setup->is_filled &&
        !setup->has_children && !object->touch.takes)
        diag_warning(surveyor->checker->diag, object->at,
                     "\"%s\" draws nothing, since it has neither `fill` nor `stroke`",
                     object->name);
}

static bool never_ends(const struct step *step)
{
    return (step->kind == STEP_END_REPEAT && !step->count) ||
           (step->kind == STEP_MOVE && !step->move->untils.count);
}

static void check_reach(struct diag *diag, const struct track *track)
{
    const struct step *endless = NULL;
    EACH (step, track->steps) {
        if (endless && step->kind != STEP_END_REPEAT) {
            diag_warning(diag, step->at, "this step is never reached");
            diag_note(diag, endless->at, "this one goes on for ever");
            return;
        }
        endless = !endless && never_ends(step) ? step : endless;
    }
}

void check_idle_lines(struct checker *checker)
{
    const struct script *script = checker->script;
    if (checker_has_failed(checker) || checker->has_gaps)
        return;
    struct surveyor surveyor = {checker, NEW(checker->arena, struct setup, script->objects.count),
                                false, false};
    for (size_t i = 0; i < script->objects.count; i++)
        survey_object(&surveyor, i);
    for (size_t i = 0; i < script->objects.count; i++) {
        check_lines(&surveyor, i);
        warn_of_unseen_shape(&surveyor, i);
    }
    EACH (action, script->actions) {
        EACH (track, action->tracks)
            check_reach(checker->diag, track);
    }
}
