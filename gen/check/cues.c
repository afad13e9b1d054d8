/* `test` blocks. */
#include "base/suggest.h"
#include "check/touch.h"

struct test_draft {
    struct checker *checker;
    struct map textures; /* by name */
    uint32_t screen[2];  /* as the test has set it so far */
};

/* The texture, or NONE after an error. */
static size_t check_texture_name(const struct test_draft *draft, const struct node *name)
{
    struct checker *checker = draft->checker;
    size_t index = map_find_name(&draft->textures, name->text);
    if (index != NONE || checker->has_gaps)
        return index;
    struct suggestion suggestion = suggest_start(checker->diag, name->text);
    EACH (texture, checker->script->art.textures) {
        if (!suggest_offer(&suggestion, texture->name))
            break;
    }
    diag_error(checker->diag, node_location(name), "the script uses no texture \"%s\"%s",
               name->text, suggest_text(&suggestion));
    return NONE;
}

static void check_color(struct checker *checker, const struct node *color, struct cue *cue)
{
    read_color(checker->diag, color,
               cue->target == NONE ? COLOR_PLAIN : checker->facts[cue->target].color_use,
               cue->numbers);
}

static void check_pair(struct diag *diag, const struct node *first, struct limits limits,
                       struct cue *cue)
{
    cue->numbers[0] = read_number(diag, first, limits);
    cue->numbers[1] = read_number(diag, first->next, limits);
}

static void check_object_expectation(const struct test_draft *draft, const struct node *name,
                                     struct cue *cue)
{
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct limits position = {"a position on screen", -(1 << 20), 1 << 20};
    const struct node *check = name->next, *value = check->children;
    unsigned kinds = ALL_KINDS;
    cue->target = names_find(diag, &checker->objects, name);
    if (check->kind == TOK_AT) {
        cue->kind = CUE_EXPECT_AT;
        check_pair(diag, value->children, position, cue);
    } else if (check->kind == TOK_SIZE) {
        cue->kind = CUE_EXPECT_SIZE;
        check_pair(diag, value, (struct limits){"a size", position.least, position.most}, cue);
    } else if (check->kind == TOK_TEX) {
        cue->kind = CUE_EXPECT_TEX;
        cue->text = value->text;
        kinds = TEXTURED_KINDS;
        check_texture_name(draft, value);
    } else if (check->kind == TOK_STRING) {
        cue->kind = CUE_EXPECT_STRING;
        cue->text = value->text;
        kinds = 1 << KIND_TEXT;
    } else if (check->kind == TOK_COLOR) {
        cue->kind = CUE_EXPECT_COLOR;
        check_color(checker, value, cue);
        kinds = DRAWN_KINDS;
    } else {
        cue->kind = check->kind == TOK_VISIBLE ? CUE_EXPECT_VISIBLE : CUE_EXPECT_HIDDEN;
    }
    if (cue->target != NONE && !is_one_of(&checker->script->objects.at[cue->target], kinds))
        diag_error(diag, node_location(check), "\"%s\" is of the kind `%s`, which has no `%s`",
                   name->text, checker->facts[cue->target].kind_name, token_name(check->kind));
}

static void check_pixel(const struct test_draft *draft, const struct node *point, struct cue *cue)
{
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct node *color = point->next, *within = color->next;
    cue->kind = CUE_EXPECT_PIXEL;
    cue->x =
        read_count(diag, point->children, (struct limits){"a pixel's x", 0, draft->screen[0] - 1});
    cue->y = read_count(diag, point->children->next,
                        (struct limits){"a pixel's y", 0, draft->screen[1] - 1});
    check_color(checker, color, cue);
    cue->value =
        within ? (int32_t)read_count(diag, within, (struct limits){"`within`", 0, 255}) : 2;
}

static void check_expectation(const struct test_draft *draft, const struct node *check,
                              struct cue *cue)
{
    struct checker *checker = draft->checker;
    if (check->kind == TOK_PLAYING) {
        cue->kind = CUE_EXPECT_PLAYING;
        size_t loaded = names_look_up(checker->diag, &checker->loaded, check->children);
        cue->target = loaded == NONE ? names_find(checker->diag, &checker->actions, check->children)
                                     : checker->script->actions.count + loaded;
    } else if (check->kind == TOK_SIGNAL) {
        cue->kind = CUE_EXPECT_SIGNAL;
        cue->target = names_find(checker->diag, &checker->signals, check->children);
    } else if (check->kind == TOK_PICTURE) {
        cue->kind = CUE_EXPECT_PICTURE;
        cue->text = check_path(checker, check->children);
    } else if (check->kind == TOK_INPUT) {
        cue->kind = CUE_EXPECT_INPUT;
        cue->target = names_find(checker->diag, &checker->inputs, check->children);
        cue->value = (int32_t)read_whole(checker->diag, check->children->next, INPUT_VALUE);
    } else if (check->kind == TOK_PIXEL) {
        check_pixel(draft, check->children, cue);
    } else if (check->kind == TOK_FOCUS) {
        cue->kind = CUE_EXPECT_FOCUS;
        if (check->children->kind != TOK_OFF)
            cue->target = names_find(checker->diag, &checker->objects, check->children);
    } else if (check->kind == TOK_DONE) {
        cue->kind = CUE_EXPECT_DONE;
    } else {
        check_object_expectation(draft, check, cue);
    }
}

/* Why the program cannot set an object's text, or NULL if it can. */
static const char *why_text_is_fixed(const struct checker *checker, size_t index)
{
    const struct object *object = &checker->script->objects.at[index];
    return object->kind != KIND_TEXT           ? "it is not a text object"
           : !object->chars                    ? "it has no `chars`"
           : checker->facts[index].owns_string ? "an action or an input sets its string"
                                               : NULL;
}

static void check_setter(struct checker *checker, const struct node *setting, const struct cue *cue)
{
    const struct object *object = &checker->script->objects.at[cue->target];
    const char *word = token_name(setting->kind == TOK_HIDDEN ? TOK_VISIBLE : setting->kind);
    const char *why = NULL;
    if (!cue->part)
        why = why_text_is_fixed(checker, cue->target);
    else if (!(object->exposed & cue->part))
        why = arena_printf(checker->arena, "it has no `expose %s`", word);
    if (!why)
        return;
    diag_error(checker->diag, node_location(setting), "a program cannot set this on \"%s\": %s",
               object->name, why);
    diag_note(checker->diag, object->at, "it is declared here");
}

static void check_set(const struct test_draft *draft, const struct node *name, struct cue *cue)
{
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct node *setting = name->next, *value = setting->children;
    cue->target = names_find(diag, &checker->objects, name);
    if (cue->target == NONE)
        return;
    cue->part = exposed_part(setting->kind == TOK_HIDDEN ? TOK_VISIBLE : setting->kind);
    check_setter(checker, setting, cue);

    const struct object *object = &checker->script->objects.at[cue->target];
    if (cue->part & (EXPOSE_POSITION | EXPOSE_COLOR)) {
        bool has_several = cue->part == EXPOSE_POSITION || has_vertex_colors(object);
        struct limits vertices = {"this vertex", 0, has_several ? object->vertex_count - 1 : 0};
        cue->value = value->next                 ? (int32_t)read_count(diag, value, vertices)
                     : cue->part == EXPOSE_COLOR ? EVERY_VERTEX
                                                 : 0;
        value = value->next ? value->next : value;
    }
    if (cue->part == EXPOSE_POSITION)
        check_pair(diag, value->children, COORDINATE, cue);
    else if (cue->part == EXPOSE_COLOR)
        check_color(checker, value, cue);
    else if (cue->part == EXPOSE_TEX)
        cue->value = (int32_t)check_texture_name(draft, value);
    else if (cue->part == EXPOSE_VISIBLE)
        cue->numbers[0] = setting->kind == TOK_VISIBLE;
    else if (cue->part == EXPOSE_SIZE)
        check_pair(diag, value, (struct limits){"a size", -MAX_LENGTH, MAX_LENGTH}, cue);
    else if (cue->part == EXPOSE_ANGLE)
        cue->numbers[0] = read_angle(diag, value, ANGLE);
    else if (cue->part == EXPOSE_OPACITY)
        cue->numbers[0] = read_number(diag, value, (struct limits){"`opacity`", 0, 1});
    else
        cue->text = value->text;
    if (cue->part == EXPOSE_TEX && cue->value >= 0 &&
        !checker->script->art.textures.at[cue->value].named)
        diag_error(diag, node_location(value),
                   "a program can set only textures that the script names, and \"%s\" is not one",
                   value->text);
}

static void check_clip_cue(struct checker *checker, const struct node *object, struct cue *cue)
{
    cue->target = names_find(checker->diag, &checker->objects, object);
    size_t clip = cue->target == NONE ? NONE : check_clip(checker, cue->target, object->next);
    cue->value = clip == NONE ? 0 : (int32_t)clip;
}

static void check_screen_cue(struct test_draft *draft, const struct node *node, struct cue *cue)
{
    struct diag *diag = draft->checker->diag;
    const struct limits side = {"a side of the screen", 1, MORF_SCREEN_MAX};
    cue->kind = CUE_SCREEN;
    cue->x = draft->screen[0] = read_count(diag, node->children, side);
    cue->y = draft->screen[1] = read_count(diag, node->children->next, side);
    if (!draft->checker->script->is_resizable)
        diag_error(diag, cue->at,
                   "a program cannot change this screen: declare it with `screen W H resizable`");
}

static struct cue check_cue(struct test_draft *draft, const struct node *node)
{
    static const enum cue_kind kinds[TOK_COUNT] = {
        [TOK_PLAY] = CUE_PLAY, [TOK_REQUEST] = CUE_REQUEST, [TOK_STOP] = CUE_STOP,
        [TOK_SEEK] = CUE_SEEK, [TOK_WAIT] = CUE_WAIT,       [TOK_INPUT] = CUE_INPUT,
        [TOK_CLIP] = CUE_CLIP, [TOK_RAISE] = CUE_RAISE,     [TOK_LOWER] = CUE_LOWER,
        [TOK_SET] = CUE_SET,
    };
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct node *first = node->children;
    struct cue cue = {.kind = kinds[node->kind], .at = node_location(node), .target = NONE};
    if (node->kind == TOK_EXPECT) {
        check_expectation(draft, first, &cue);
    } else if (node->kind == TOK_SET) {
        check_set(draft, first, &cue);
    } else if (node->kind == TOK_SCREEN) {
        check_screen_cue(draft, node, &cue);
    } else if (node->kind == TOK_PERFORM) {
        check_perform(checker, first, &cue);
    } else if (node->kind == TOK_WAIT) {
        cue.value = (int32_t)read_ticks(diag, first);
    } else if (node->kind == TOK_INPUT) {
        cue.target = names_find(diag, &checker->inputs, first);
        cue.value = (int32_t)read_whole(diag, first->next, INPUT_VALUE);
    } else if (node->kind == TOK_RAISE || node->kind == TOK_LOWER) {
        cue.target = names_find(diag, &checker->calls, first);
    } else if (node->kind == TOK_CLIP) {
        check_clip_cue(checker, first, &cue);
    } else if (first->kind == TOK_CLIP) {
        cue.kind = CUE_REQUEST_CLIP;
        check_clip_cue(checker, first->children, &cue);
    } else {
        cue.target = check_action_name(checker, first, false);
        cue.value = first->next ? (int32_t)read_ticks(diag, first->next) : 0;
    }
    return cue;
}

void check_tests(struct checker *checker)
{
    struct test_draft draft = {.checker = checker};
    /* Where two have one name, it means the first that a program can set. */
    const struct art *art = &checker->script->art;
    for (int named = 1; named >= 0; named--) {
        for (size_t i = 0; i < art->textures.count; i++) {
            if (art->textures.at[i].named == named)
                map_intern_name(checker->arena, &draft.textures, art->textures.at[i].name, i);
        }
    }
    checker->signals.is_incomplete |= checker->has_gaps;
    checker->calls.is_incomplete |= checker->has_gaps;
    EACH (name, checker->tests.nodes) {
        struct test *test = APPEND(checker->arena, checker->script->tests);
        draft.screen[0] = checker->script->screen_width;
        draft.screen[1] = checker->script->screen_height;
        test->name = (*name)->text;
        test->at = node_location(*name);
        RESERVE(checker->arena, test->cues, node_count((*name)->next));
        for (const struct node *node = (*name)->next; node && !checker_is_done(checker);
             node = node->next) {
            if (check_gesture(checker, node, test))
                continue;
            struct cue cue = check_cue(&draft, node);
            *APPEND(checker->arena, test->cues) = cue;
        }
    }
}
