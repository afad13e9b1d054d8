#include "parse/constants.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/observer.h"
#include "base/suggest.h"
#include "parse/arithmetic.h"
#include "parse/text.h"

enum { MAX_DEPTH = 1000 }; /* of operators and constants that wait for each other */

struct constant_frame *constant_frame_new(struct constants *constants, struct constant_frame *outer,
                                          bool is_sealed)
{
    struct constant_frame *frame = NEW(constants->diag->arena, struct constant_frame, 1);
    frame->outer = outer;
    frame->is_sealed = is_sealed || (outer && outer->is_sealed);
    return frame;
}

static struct constant *find_in(const struct constant_frame *frame, const char *name, size_t size)
{
    size_t index = map_find(&frame->names, name, size);
    return index == NONE || frame->all.at[index]->state == CONSTANT_UNDEFINED
               ? NULL
               : frame->all.at[index];
}

struct constant *constant_in_frame(const struct constant_frame *frame, const char *name)
{
    return find_in(frame, name, strlen(name));
}

static bool is_in_sight(const struct constants *constants, const struct constant *constant)
{
    return constant->frame || !constant->is_local || !constants->frame ||
           !constants->frame->is_sealed;
}

/* In its own value, a name means the constant that it hides: `(tint $tint)`. */
static struct constant *find(const struct constants *constants, const char *name, size_t size)
{
    struct constant *busy = NULL;
    for (const struct constant_frame *frame = constants->frame; frame; frame = frame->outer) {
        struct constant *constant = find_in(frame, name, size);
        if (constant && constant->state != CONSTANT_BUSY)
            return constant;
        busy = busy ? busy : constant;
    }
    struct constant *constant = find_in(&constants->top, name, size);
    return constant && is_in_sight(constants, constant) ? constant : busy;
}

struct constant *constant_find(const struct constants *constants, const char *name)
{
    return find(constants, name, strlen(name));
}

struct constant_frame *constants_of_rounds(struct constants *constants)
{
    static const struct origin nowhere = {0};
    struct constant_frame *outer = constants->frame,
                          *frame = constant_frame_new(constants, NULL, true);
    constants->frame = frame;
    EACH (local, constants->top.all) {
        if (!(*local)->is_local || (*local)->state != CONSTANT_READY)
            continue;
        struct node name = {TOK_IDENTIFIER, .origin = &nowhere, .text = (*local)->name};
        struct constant *copy = constant_define(constants, &name, &(*local)->value);
        *copy = **local;
        copy->frame = frame;
    }
    constants->frame = outer;
    return frame;
}

const struct origin *passed_origin(struct arena *arena, const struct origin *place,
                                   const struct scope *scope)
{
    struct origin *origin = NEW(arena, struct origin, 1);
    *origin = (struct origin){place->source, place->via, scope, true};
    return origin;
}

static void take_place(struct node *node, const struct node *other)
{
    node->origin = other->origin;
    node->line = other->line;
    node->offset = other->offset;
    node->length = other->length;
}

/* A name that was passed as an argument means what it did there. */
static void follow_argument(struct constants *constants, struct node *use, const struct node *value)
{
    if (value->kind == TOK_QUOTED && value->origin->is_passed)
        use->origin = passed_origin(constants->diag->arena, use->origin, value->origin->scope);
}

static void offer_frame(const struct constants *constants, struct suggestion *suggestion,
                        const struct constant_frame *frame)
{
    EACH (constant, frame->all) {
        if ((*constant)->state != CONSTANT_UNDEFINED && is_in_sight(constants, *constant) &&
            !suggest_offer(suggestion, (*constant)->name))
            break;
    }
}

const char *constant_suggestion(struct constants *constants, const char *name)
{
    struct suggestion suggestion = suggest_start(constants->diag, name);
    for (const struct constant_frame *frame = constants->frame; frame; frame = frame->outer)
        offer_frame(constants, &suggestion, frame);
    offer_frame(constants, &suggestion, &constants->top);
    return suggest_text(&suggestion);
}

struct constant *constant_define(struct constants *constants, const struct node *name,
                                 const struct node *value)
{
    struct arena *arena = constants->diag->arena;
    struct constant_frame *frame = constants->frame ? constants->frame : &constants->top;
    size_t index = map_intern_name(arena, &frame->names, name->text, frame->all.count);
    if (index == frame->all.count)
        *APPEND(arena, frame->all) = NEW(arena, struct constant, 1);
    struct constant *constant = frame->all.at[index];
    if (constant->state != CONSTANT_UNDEFINED) {
        diag_error(constants->diag, node_location(name), "there is already a constant \"%s\"",
                   name->text);
        diag_note(constants->diag, constant->at, "it is defined here");
        return NULL;
    }
    *constant = (struct constant){name->text, node_location(name), CONSTANT_WAITING, *value,
                                  .frame = constants->frame};
    constant->value.origin = name->origin;
    return constant;
}

static void tell_observer(const struct constants *constants, struct location use,
                          const struct constant *constant)
{
    struct observer *observer = constants->diag->observer;
    if (observer)
        observer->resolved(observer, use, constant->at, &constant->value);
}

void constant_settle(struct constants *constants, struct constant *constant)
{
    if (constant->state != CONSTANT_WAITING)
        return;
    struct constant_frame *frame = constants->frame;
    constant->state = CONSTANT_BUSY;
    constants->frame = constant->frame;
    evaluate(constants, &constant->value);
    constants->frame = frame;
    constant->state = CONSTANT_READY;
    tell_observer(constants, constant->at, constant);
}

/* A part of a value, worked out. It was reached in the same way as the whole. */
static struct node evaluated(struct constants *constants, const struct node *whole,
                             const struct node *part)
{
    struct node result = *part;
    result.origin = whole->origin;
    evaluate(constants, &result);
    return result;
}

/* NAN after an error. */
static double operand(struct constants *constants, const struct node *whole,
                      const struct node *part)
{
    struct node result = evaluated(constants, whole, part);
    if (!is_number(&result) && result.kind != TOK_FAULTY)
        diag_error(constants->diag, node_location(&result), "expected a number, not %s",
                   value_noun(&result));
    return is_number(&result) ? result.number : NAN;
}

static double calculate(struct constants *constants, const struct node *sum)
{
    double operands[MAX_OPERANDS] = {0};
    size_t count = 0;
    bool is_faulty = false;
    const struct node *part = sum->kind == TOK_FUNCTION ? sum->children->next : sum->children;
    for (; part; part = part->next, count++) {
        double number = operand(constants, sum, part);
        is_faulty |= isnan(number);
        if (count < MAX_OPERANDS)
            operands[count] = number;
    }
    return is_faulty ? NAN : operate(constants->diag, sum, operands, count);
}

/* The constant, with a value that is sound; or NULL after an error. */
static struct constant *find_ready(struct constants *constants, const struct node *use,
                                   const char *name)
{
    struct constant *constant = find(constants, name, strlen(name));
    if (!constant) {
        diag_error(constants->diag, node_location(use), "no constant \"%s\"%s", name,
                   constant_suggestion(constants, name));
        return NULL;
    }
    if (constant->state == CONSTANT_BUSY) {
        diag_error(constants->diag, node_location(use), "the constant \"%s\" depends on itself",
                   name);
        return NULL;
    }
    constant_settle(constants, constant);
    tell_observer(constants, node_location(use), constant);
    const struct node *value = &constant->value;
    if (value->kind == TOK_QUOTED &&
        !tree_grow(constants->diag, constants->tree, use, (double)strlen(value->text)))
        return NULL;
    return value->kind == TOK_FAULTY ? NULL : constant;
}

static void look_up(struct constants *constants, struct node *use)
{
    const struct constant *constant = find_ready(constants, use, use->text);
    use->kind = constant ? constant->value.kind : TOK_FAULTY;
    if (use->kind == TOK_BRACE)
        use->children = constant->value.children;
    else if (use->kind == TOK_QUOTED)
        use->text = constant->value.text;
    else if (constant)
        use->number = constant->value.number;
    if (constant)
        follow_argument(constants, use, &constant->value);
}

static bool substitute(struct constants *constants, struct node *name);

static void evaluate_color(struct constants *constants, struct node *color)
{
    struct node **link = &color->children;
    for (const struct node *part = color->children; part; part = part->next) {
        *link = node_new(constants->diag->arena, constants->tree);
        **link = evaluated(constants, color, part);
        link = &(*link)->next;
    }
}

void evaluate(struct constants *constants, struct node *value)
{
    if (is_number(value) || value->kind == TOK_FAULTY)
        return;
    if (constants->depth == MAX_DEPTH)
        diag_error(constants->diag, node_location(value),
                   "this value is more than %d operators and constants deep", MAX_DEPTH);
    if (constants->depth == MAX_DEPTH || diag_is_full(constants->diag)) {
        value->kind = TOK_FAULTY;
        return;
    }
    constants->depth++;
    if (value->kind == TOK_CONSTANT) {
        look_up(constants, value);
    } else if (value->kind == TOK_BRACE) {
        evaluate_color(constants, value);
    } else if (value->kind == TOK_QUOTED) {
        value->kind = substitute(constants, value) ? TOK_QUOTED : TOK_FAULTY;
    } else {
        /* Adding zero makes -0 plain 0. */
        value->number = calculate(constants, value) + 0.0;
        value->kind = isnan(value->number) ? TOK_FAULTY : TOK_COMPUTED;
    }
    constants->depth--;
}

/* The length of NAME, if the text starts with ${NAME}; else 0. */
static size_t placeholder_size(const char *text)
{
    size_t size = 0;
    while (isalnum((unsigned char)text[2 + size]) || text[2 + size] == '_')
        size++;
    return text[2 + size] == '}' ? size : 0;
}

const char *constant_spelling(struct arena *arena, struct constant *constant)
{
    if (constant->value.kind == TOK_QUOTED)
        return constant->value.text;
    if (!is_number(&constant->value))
        return constant->value.kind == TOK_BRACE ? "a colour" : "faulty";
    double number = constant->value.number;
    if (!constant->spelled)
        constant->spelled = fabs(number) <= INT32_MAX && number == floor(number)
                                ? arena_printf(arena, "%ld", (long)number)
                                : arena_printf(arena, "%.10g", number);
    return constant->spelled;
}

static bool substitute(struct constants *constants, struct node *name)
{
    struct diag *diag = constants->diag;
    struct buffer text = {.arena = diag->arena};
    const char *done = name->text;
    bool warned = false;
    for (const char *at = strchr(done, '$'); at; at = strchr(at + 1, '$')) {
        size_t size = at[1] == '{' ? placeholder_size(at) : 0;
        if (!size && constants->in_for && at[1] == '{' && !warned) {
            diag_warning(diag, node_location(name),
                         "this `${` stays as it is, since only a constant's name can stand in the "
                         "braces; for a sum, define a `const` inside the `for`");
            warned = true;
        }
        if (!size || (!constants->in_for && !find(constants, at + 2, size)))
            continue;
        struct constant *constant =
            find_ready(constants, name, arena_copy(diag->arena, at + 2, size));
        if (constant && constant->value.kind == TOK_BRACE)
            diag_error(diag, node_location(name), "\"%s\" is a colour, which cannot go in a name",
                       constant->name);
        if (!constant || constant->value.kind == TOK_BRACE)
            return false;
        if (at == name->text && !at[size + strlen("${}")] && name->kind != TOK_PATH)
            follow_argument(constants, name, &constant->value);
        const char *spelled = constant_spelling(diag->arena, constant);
        if (name->kind == TOK_ESCAPED)
            spelled = unescape(arena_copy(diag->arena, spelled, strlen(spelled)));
        buffer_add(&text, done, (size_t)(at - done));
        buffer_puts(&text, spelled);
        done = at + size + strlen("${}");
    }
    if (done != name->text) {
        buffer_puts(&text, done);
        name->text = buffer_text(&text);
    }
    return true;
}

static bool look_up_text(struct constants *constants, struct node *use)
{
    struct diag *diag = constants->diag;
    const struct constant *constant = find_ready(constants, use, use->text);
    if (!constant)
        return false;
    if (constant->value.kind != TOK_QUOTED) {
        diag_error(diag, node_location(use), "expected text, but \"%s\" is %s%s", use->text,
                   value_noun(&constant->value),
                   is_number(&constant->value)
                       ? arena_printf(diag->arena, "; \"${%s}\" spells it out", use->text)
                       : "");
        return false;
    }
    use->text = constant->value.text;
    follow_argument(constants, use, &constant->value);
    /* A path counts from the file that passed it, and a translator wants to see the string. */
    if (use->kind != TOK_NAME_CONSTANT && use->origin->is_passed)
        take_place(use, &constant->value);
    if (use->kind != TOK_ESCAPED_CONSTANT)
        return true;
    if (find_bad_escape(use->text))
        diag_error(diag, node_location(use), BAD_ESCAPE);
    use->text = unescape(arena_copy(diag->arena, use->text, strlen(use->text)));
    return true;
}

bool evaluate_text(struct constants *constants, struct node *name)
{
    script_token_kind_t kind = name->kind;
    bool is_sound = kind == TOK_NAME || kind == TOK_PATH || kind == TOK_ESCAPED
                        ? substitute(constants, name)
                        : look_up_text(constants, name);
    name->kind = kind == TOK_PATH || kind == TOK_PATH_CONSTANT ? TOK_PATH : TOK_NAME;
    return is_sound;
}

const struct node *kept_part(struct constants *constants, const struct node *condition)
{
    double number = operand(constants, condition, condition);
    if (isnan(number))
        return NULL;
    return fabs(number) > 1e-9 ? condition->next : condition->next->next;
}
