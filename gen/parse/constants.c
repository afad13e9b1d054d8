#include "parse/constants.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/suggest.h"

enum { MAX_DEPTH = 1000 }; /* of operators and constants that wait for each other */

static struct constant *find(const struct constants *constants, const char *name, size_t size)
{
    size_t index = map_find(&constants->names, name, size);
    return index == NONE || constants->all.at[index]->state == CONSTANT_UNDEFINED
               ? NULL
               : constants->all.at[index];
}

static void report_unknown(struct constants *constants, struct location at, const char *name)
{
    struct suggestion suggestion = suggest_start(constants->diag, name);
    EACH (constant, constants->all) {
        if ((*constant)->state != CONSTANT_UNDEFINED &&
            !suggest_offer(&suggestion, (*constant)->name))
            break;
    }
    diag_error(constants->diag, at, "no constant \"%s\"%s", name, suggest_text(&suggestion));
}

struct constant *constant_define(struct constants *constants, const struct node *name)
{
    struct arena *arena = constants->diag->arena;
    size_t index = map_intern_name(arena, &constants->names, name->text, constants->all.count);
    if (index == constants->all.count)
        *APPEND(arena, constants->all) = NEW(arena, struct constant, 1);
    struct constant *constant = constants->all.at[index];
    if (constant->state != CONSTANT_UNDEFINED) {
        diag_error(constants->diag, node_location(name), "there is already a constant \"%s\"",
                   name->text);
        diag_note(constants->diag, constant->at, "it is defined here");
        return NULL;
    }
    *constant =
        (struct constant){name->text, node_location(name), CONSTANT_WAITING, *name->next, NULL};
    constant->value.origin = name->origin;
    return constant;
}

void constant_settle(struct constants *constants, struct constant *constant)
{
    if (constant->state != CONSTANT_WAITING)
        return;
    constant->state = CONSTANT_BUSY;
    evaluate(constants, &constant->value);
    constant->state = CONSTANT_READY;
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
    if (result.kind == TOK_BRACE)
        diag_error(constants->diag, node_location(&result), "expected a number, not a colour");
    return result.kind == TOK_BRACE || result.kind == TOK_FAULTY ? NAN : result.number;
}

static double calculate(struct constants *constants, const struct node *sum)
{
    double left = operand(constants, sum, sum->children);
    if (!sum->children->next)
        return sum->kind == TOK_MINUS ? -left : left;
    double right = operand(constants, sum, sum->children->next);
    if (isnan(left) || isnan(right))
        return NAN;
    if (sum->kind == TOK_DIVIDE && right == 0) {
        diag_error(constants->diag, node_location(sum), "this divides by zero");
        return NAN;
    }
    double result = sum->kind == TOK_PLUS    ? left + right
                    : sum->kind == TOK_MINUS ? left - right
                    : sum->kind == TOK_TIMES ? left * right
                                             : left / right;
    if (isfinite(result))
        return result;
    diag_error(constants->diag, node_location(sum), "the result of this is too large");
    return NAN;
}

static void look_up(struct constants *constants, struct node *use)
{
    struct constant *constant = find(constants, use->text, strlen(use->text));
    use->kind = TOK_FAULTY;
    if (!constant) {
        report_unknown(constants, node_location(use), use->text);
    } else if (constant->state == CONSTANT_BUSY) {
        diag_error(constants->diag, node_location(use), "the constant \"%s\" depends on itself",
                   use->text);
    } else {
        constant_settle(constants, constant);
        use->kind = constant->value.kind;
        if (use->kind == TOK_BRACE)
            use->children = constant->value.children;
        else
            use->number = constant->value.number;
    }
}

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
    if (value->kind == TOK_NUMBER || value->kind == TOK_TIME)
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

static const char *spell(struct arena *arena, struct constant *constant)
{
    double number = constant->value.number;
    if (!constant->spelled)
        constant->spelled = fabs(number) <= INT32_MAX && number == floor(number)
                                ? arena_printf(arena, "%ld", (long)number)
                                : arena_printf(arena, "%.10g", number);
    return constant->spelled;
}

bool substitute(struct constants *constants, struct node *name, bool in_for)
{
    struct diag *diag = constants->diag;
    struct buffer text = {.arena = diag->arena};
    const char *done = name->text;
    bool warned = false;
    for (const char *at = strchr(done, '$'); at; at = strchr(at + 1, '$')) {
        size_t size = at[1] == '{' ? placeholder_size(at) : 0;
        struct constant *constant = find(constants, at + 2, size);
        if (!size && in_for && at[1] == '{' && !warned) {
            diag_warning(diag, node_location(name),
                         "this `${` stays as it is, since only a constant's name can stand in the "
                         "braces; for a sum, define a `const` inside the `for`");
            warned = true;
        }
        if (!size || (!constant && !in_for))
            continue;
        if (!constant)
            report_unknown(constants, node_location(name), arena_copy(diag->arena, at + 2, size));
        else if (constant->value.kind == TOK_BRACE)
            diag_error(diag, node_location(name), "\"%s\" is a colour, which cannot go in a name",
                       constant->name);
        if (!constant || constant->value.kind == TOK_BRACE || constant->value.kind == TOK_FAULTY)
            return false;
        buffer_add(&text, done, (size_t)(at - done));
        buffer_puts(&text, spell(diag->arena, constant));
        done = at + size + strlen("${}");
    }
    if (done != name->text) {
        buffer_puts(&text, done);
        name->text = buffer_text(&text);
    }
    return true;
}
