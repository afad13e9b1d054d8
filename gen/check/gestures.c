/* The cues of a test that stand for a finger, a wheel or a key. */
#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "check/touch.h"
#include "morf_key.h"

enum { SWIPE_PACE = 5 }; /* ticks between reports */

struct gesture {
    struct checker *checker;
    struct test *test;
    const struct node *node;
};

static struct cue *add(const struct gesture *gesture, enum cue_kind kind)
{
    struct cue *cue = APPEND(gesture->checker->arena, gesture->test->cues);
    *cue = (struct cue){.kind = kind, .at = node_location(gesture->node), .target = NONE};
    return cue;
}

static void read_pair(const struct gesture *gesture, const struct node *first, const char *what,
                      double pair[2])
{
    const struct limits limits = {what, -MAX_LENGTH, MAX_LENGTH};
    pair[0] = read_whole(gesture->checker->diag, first, limits);
    pair[1] = read_whole(gesture->checker->diag, first->next, limits);
}

static void add_at(const struct gesture *gesture, enum cue_kind kind, const struct node *point)
{
    read_pair(gesture, point->children, "the pointer's place", add(gesture, kind)->numbers);
}

static void add_swipe(const struct gesture *gesture, const struct node *start)
{
    struct checker *checker = gesture->checker;
    double from[2], to[2];
    add_at(gesture, CUE_PRESS, start);
    for (size_t axis = 0; axis < 2; axis++)
        from[axis] = gesture->test->cues.at[gesture->test->cues.count - 1].numbers[axis];
    read_pair(gesture, start->next->children, "the pointer's place", to);
    uint32_t time = read_ticks(checker->diag, start->next->next), elapsed = 0;
    if (!checker_spend(checker, node_location(gesture->node), time))
        return;
    do {
        uint32_t wait = time - elapsed < SWIPE_PACE ? time - elapsed : SWIPE_PACE;
        if (wait)
            add(gesture, CUE_WAIT)->value = (int32_t)wait;
        elapsed += wait;
        struct cue *point = add(gesture, CUE_POINT);
        for (size_t axis = 0; axis < 2; axis++)
            point->numbers[axis] =
                from[axis] + round((to[axis] - from[axis]) * (time ? (double)elapsed / time : 1));
    } while (elapsed < time);
    add(gesture, CUE_RELEASE);
}

static void add_tap(const struct gesture *gesture, const struct node *place)
{
    struct checker *checker = gesture->checker;
    if (place->kind == TOK_PAREN) {
        add_at(gesture, CUE_PRESS, place);
        add(gesture, CUE_RELEASE);
    } else {
        add(gesture, CUE_TAP)->target = names_find(checker->diag, &checker->objects, place);
    }
}

static void add_items(const struct gesture *gesture, const struct node *name)
{
    struct checker *checker = gesture->checker;
    struct cue *cue = add(gesture, CUE_ITEMS);
    struct suggestion suggestion = suggest_start(checker->diag, name->text);
    cue->value = (int32_t)read_count(checker->diag, name->next,
                                     (struct limits){"the number of items", 0, UINT16_MAX});
    EACH (array, checker->script->arrays) {
        if (array->pitch != 0 && strcmp(array->name, name->text) == 0) {
            cue->target = array->roots[0];
            return;
        }
        if (array->pitch != 0)
            suggest_offer(&suggestion, array->name);
    }
    if (!checker->has_gaps)
        diag_error(checker->diag, node_location(name), "no array \"%s\" with `recycle`%s",
                   name->text, suggest_text(&suggestion));
}

static enum morf_key key_named(const struct node *word)
{
    static const enum morf_key keys[TOK_COUNT] = {
        [TOK_NEXT] = MORF_KEY_NEXT,   [TOK_PREVIOUS] = MORF_KEY_PREVIOUS,
        [TOK_LEFT] = MORF_KEY_LEFT,   [TOK_RIGHT] = MORF_KEY_RIGHT,
        [TOK_UP] = MORF_KEY_UP,       [TOK_DOWN] = MORF_KEY_DOWN,
        [TOK_ENTER] = MORF_KEY_ENTER, [TOK_BACK] = MORF_KEY_BACK};
    return keys[word->kind];
}

bool check_gesture(struct checker *checker, const struct node *node, struct test *test)
{
    const struct gesture gesture = {checker, test, node};
    const struct node *first = node->children;
    if (node->kind == TOK_PRESS || node->kind == TOK_POINT)
        add_at(&gesture, node->kind == TOK_PRESS ? CUE_PRESS : CUE_POINT, first);
    else if (node->kind == TOK_RELEASE)
        add(&gesture, CUE_RELEASE);
    else if (node->kind == TOK_TAP)
        add_tap(&gesture, first);
    else if (node->kind == TOK_SWIPE)
        add_swipe(&gesture, first);
    else if (node->kind == TOK_WHEEL)
        read_pair(&gesture, first, "a turn of the wheel", add(&gesture, CUE_WHEEL)->numbers);
    else if (node->kind == TOK_KEY)
        add(&gesture, CUE_KEY)->value = (int32_t)key_named(first);
    else if (node->kind == TOK_ITEMS)
        add_items(&gesture, first);
    else
        return false;
    return true;
}
