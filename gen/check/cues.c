/* `test` blocks. */
#include "base/suggest.h"
#include "check/checker.h"

struct test_draft {
    struct checker *checker;
    struct map textures; /* by name */
};

static void check_texture_name(const struct test_draft *draft, const struct node *name)
{
    struct checker *checker = draft->checker;
    if (map_find_name(&draft->textures, name->text) != NONE || checker->has_gaps)
        return;
    struct suggestion suggestion = suggest_start(checker->diag, name->text);
    EACH (texture, checker->script->art.textures) {
        if (!suggest_offer(&suggestion, texture->name))
            break;
    }
    diag_error(checker->diag, node_location(name), "the script uses no texture \"%s\"%s",
               name->text, suggest_text(&suggestion));
}

static void check_object_expectation(const struct test_draft *draft, const struct node *name,
                                     struct cue *cue)
{
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct range position = {"a position on screen", -(1 << 20), 1 << 20};
    const struct node *check = name->next, *value = check->children;
    unsigned kinds = ALL_KINDS;
    cue->target = names_find(diag, &checker->objects, name);
    switch (check->kind) {
    case TOK_AT:
        cue->kind = CUE_EXPECT_AT;
        cue->numbers[0] = read_number(diag, value->children, position);
        cue->numbers[1] = read_number(diag, value->children->next, position);
        break;
    case TOK_TEX:
        cue->kind = CUE_EXPECT_TEX;
        cue->text = value->text;
        kinds = TEXTURED_KINDS;
        check_texture_name(draft, value);
        break;
    case TOK_STRING:
        cue->kind = CUE_EXPECT_STRING;
        cue->text = value->text;
        kinds = 1 << KIND_TEXT;
        break;
    case TOK_COLOR:
        cue->kind = CUE_EXPECT_COLOR;
        read_color(diag, value,
                   cue->target == NONE ? COLOR_PLAIN : checker->facts[cue->target].color_use,
                   cue->numbers);
        kinds = DRAWN_KINDS;
        break;
    default:
        cue->kind = check->kind == TOK_VISIBLE ? CUE_EXPECT_VISIBLE : CUE_EXPECT_HIDDEN;
    }
    if (cue->target != NONE && !is_one_of(&checker->script->objects.at[cue->target], kinds))
        diag_error(diag, node_location(check), "\"%s\" is of the kind `%s`, which has no `%s`",
                   name->text, checker->facts[cue->target].kind_name, token_name(check->kind));
}

static void check_expectation(const struct test_draft *draft, const struct node *check,
                              struct cue *cue)
{
    struct checker *checker = draft->checker;
    switch (check->kind) {
    case TOK_PLAYING:
        cue->kind = CUE_EXPECT_PLAYING;
        cue->target = names_find(checker->diag, &checker->actions, check->children);
        break;
    case TOK_SIGNAL:
        cue->kind = CUE_EXPECT_SIGNAL;
        cue->target = names_find(checker->diag, &checker->signals, check->children);
        break;
    case TOK_PICTURE:
        cue->kind = CUE_EXPECT_PICTURE;
        cue->text = check_path(checker, check->children);
        break;
    case TOK_DONE:
        cue->kind = CUE_EXPECT_DONE;
        break;
    default:
        check_object_expectation(draft, check, cue);
    }
}

static void check_clip_cue(struct checker *checker, const struct node *object, struct cue *cue)
{
    cue->target = names_find(checker->diag, &checker->objects, object);
    size_t clip = cue->target == NONE ? NONE : check_clip(checker, cue->target, object->next);
    cue->value = clip == NONE ? 0 : (int32_t)clip;
}

static struct cue check_cue(const struct test_draft *draft, const struct node *node)
{
    static const enum cue_kind kinds[TOK_COUNT] = {
        [TOK_PLAY] = CUE_PLAY, [TOK_REQUEST] = CUE_REQUEST, [TOK_STOP] = CUE_STOP,
        [TOK_SEEK] = CUE_SEEK, [TOK_WAIT] = CUE_WAIT,       [TOK_INPUT] = CUE_INPUT,
        [TOK_CLIP] = CUE_CLIP, [TOK_RAISE] = CUE_RAISE,     [TOK_LOWER] = CUE_LOWER,
    };
    struct checker *checker = draft->checker;
    struct diag *diag = checker->diag;
    const struct node *first = node->children;
    struct cue cue = {.kind = kinds[node->kind], .at = node_location(node), .target = NONE};
    if (node->kind == TOK_EXPECT) {
        check_expectation(draft, first, &cue);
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
        cue.target = names_find(diag, &checker->actions, first);
        cue.value = first->next ? (int32_t)read_ticks(diag, first->next) : 0;
    }
    return cue;
}

void check_tests(struct checker *checker)
{
    struct test_draft draft = {.checker = checker};
    EACH (texture, checker->script->art.textures)
        map_intern_name(checker->arena, &draft.textures, texture->name, 0);
    checker->signals.is_incomplete |= checker->has_gaps;
    checker->calls.is_incomplete |= checker->has_gaps;
    EACH (name, checker->tests.nodes) {
        struct test *test = APPEND(checker->arena, checker->script->tests);
        test->name = (*name)->text;
        test->at = node_location(*name);
        RESERVE(checker->arena, test->cues, node_count((*name)->next));
        for (const struct node *node = (*name)->next; node && !checker_is_done(checker);
             node = node->next) {
            struct cue cue = check_cue(&draft, node);
            *APPEND(checker->arena, test->cues) = cue;
        }
    }
}
