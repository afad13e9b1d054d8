/* `move` steps. */
#include "check/checker.h"

enum { MAX_UNTILS = 255 };

static const struct limits SPEED = {"a speed", -32767, 32767};
static const struct limits ACCELERATION = {"an acceleration", -32767, 32767};
static const struct limits BOUNCE = {"`bounce`", -64, 64};

static channel_id channel_named(const struct node *word)
{
    static const enum channel channels[TOK_COUNT] = {
        [TOK_X] = CHANNEL_X,         [TOK_Y] = CHANNEL_Y,           [TOK_Z] = CHANNEL_DEPTH,
        [TOK_ANGLE] = CHANNEL_ANGLE, [TOK_XANGLE] = CHANNEL_XANGLE, [TOK_YANGLE] = CHANNEL_YANGLE,
    };
    return channels[word->kind];
}

static bool lists(const struct move *move, channel_id channel)
{
    EACH (motion, move->motions) {
        if (motion->channel == channel)
            return true;
    }
    return false;
}

static double read_for(struct diag *diag, channel_id channel, const struct node *value,
                       struct limits limits)
{
    return (channel_is_angle(channel) ? read_angle : read_number)(diag, value, limits);
}

static bool read_option(struct diag *diag, channel_id channel, const struct node *option,
                        struct limits limits, double *value)
{
    *value = option ? read_for(diag, channel, option->children, limits) : 0;
    return option != NULL;
}

static void check_motion(struct checker *checker, struct move *move, const struct node *line,
                         size_t object)
{
    struct diag *diag = checker->diag;
    struct motion motion = {.channel = channel_named(line)};
    if (lists(move, motion.channel)) {
        diag_error(diag, node_location(line), "this `move` has a line for `%s` already",
                   token_name(line->kind));
        return;
    }
    if (channel_is_angle(motion.channel)) {
        checker->facts[object].is_turned = true;
        if (!is_one_of(&checker->script->objects.at[object], TURNING_KINDS))
            diag_error(diag, node_location(line), "only a spin or a pivot can move its `%s`",
                       token_name(line->kind));
    }
    const struct node *vel = find_option(diag, line->children, TOK_VEL);
    const struct node *bounce = find_option(diag, line->children, TOK_BOUNCE);
    refuse_both(diag, vel, bounce);
    motion.has_at = read_option(diag, motion.channel, find_option(diag, line->children, TOK_AT),
                                channel_is_angle(motion.channel) ? ANGLE : COORDINATE, &motion.at);
    motion.has_vel = read_option(diag, motion.channel, vel, SPEED, &motion.vel);
    motion.has_bounce = bounce != NULL;
    motion.bounce = bounce ? read_number(diag, bounce->children, BOUNCE) : 0;
    motion.has_acc = read_option(diag, motion.channel, find_option(diag, line->children, TOK_ACC),
                                 ACCELERATION, &motion.acc);
    *APPEND(checker->arena, move->motions) = motion;
}

static struct until check_until(struct checker *checker, const struct move *move,
                                const struct node *line, size_t layer)
{
    struct diag *diag = checker->diag;
    const struct node *subject = line->children, *value = subject->children;
    struct until until = {.at = node_location(line), .call = NONE};
    if (subject->kind == TOK_KEY_TIME) {
        uint32_t ticks = read_ticks(diag, value);
        until.kind = UNTIL_TIME;
        until.ticks = ticks ? ticks : 1; /* no move is shorter */
    } else if (subject->kind == TOK_CALL) {
        until.kind = UNTIL_CALL;
        until.call = names_mention(diag, &checker->calls, value);
    } else {
        until.channel = channel_named(subject);
        until.kind = value->kind == TOK_VEL ? UNTIL_SPEED : UNTIL_POSITION;
        until.value = value->kind == TOK_VEL
                          ? read_for(diag, until.channel, value->children, SPEED)
                          : read_for(diag, until.channel, value,
                                     channel_is_angle(until.channel) ? ANGLE : COORDINATE);
        if (!lists(move, until.channel) && !checker->has_gaps)
            diag_error(diag, node_location(subject),
                       "`until` watches `%s`, but this `move` has no line for it",
                       token_name(subject->kind));
    }
    until.then = subject->next ? check_then(checker, subject->next, layer) : NONE;
    return until;
}

const struct move *check_move(struct checker *checker, const struct node *node, size_t object,
                              size_t layer)
{
    const struct object *moved = &checker->script->objects.at[object];
    if (moved->vertex_count != 1 && !is_sized_window(moved))
        diag_error(
            checker->diag, node_location(node),
            "`move` is for objects with one vertex, but \"%s\" has %u; move a parent instead",
            moved->name, (unsigned)moved->vertex_count);

    struct move *move = NEW(checker->arena, struct move, 1);
    const struct node *line;
    for (line = node->children; line && !checker_is_done(checker); line = line->next) {
        if (line->kind != TOK_UNTIL)
            check_motion(checker, move, line, object);
    }
    for (line = node->children; line; line = line->next) {
        if (line->kind != TOK_UNTIL)
            continue;
        if (move->untils.count == MAX_UNTILS) {
            diag_error(checker->diag, node_location(line),
                       "this is past the limit of %d `until` lines in a move", MAX_UNTILS);
            break;
        }
        struct until until = check_until(checker, move, line, layer);
        *APPEND(checker->arena, move->untils) = until;
    }
    return move;
}
