#include "parse/arithmetic.h"

#include <math.h>
#include <strings.h>

/* Decimals are not exact in binary, so numbers that are this near count as equal. */
#define HAIR 1e-9

static double floor_of(double number)
{
    return floor(number + HAIR);
}

/* Rounded, so that the sine of a half turn is 0 and no C library's last bit reaches the output. */
static double sine_of(double angle)
{
    return round(sin(fmod(angle, FULL_TURN) * 2 * M_PI / FULL_TURN) * 1e12) / 1e12;
}

static double cosine_of(double angle)
{
    return sine_of(angle + FULL_TURN / 4.0);
}

static const struct function {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} FUNCTIONS[] = {
    {"min", NULL, fmin},    {"max", NULL, fmax},      {"floor", floor_of, NULL},
    {"sin", sine_of, NULL}, {"cos", cosine_of, NULL},
};

static double call(struct diag *diag, const struct node *operation, const double *operands,
                   size_t count)
{
    const char *name = operation->children->text;
    for (const struct function *known = FUNCTIONS; known < FUNCTIONS + COUNT_OF(FUNCTIONS);
         known++) {
        if (strcasecmp(known->name, name) != 0)
            continue;
        if (count == (known->of_one ? 1 : 2))
            return known->of_one ? known->of_one(operands[0])
                                 : known->of_two(operands[0], operands[1]);
        diag_error(diag, node_location(operation), "`%s` takes %s, not %zu", known->name,
                   known->of_one ? "one number" : "two numbers", count);
        return NAN;
    }
    diag_error(diag, node_location(operation),
               "no function \"%s\"; there are min, max, floor, sin and cos", name);
    return NAN;
}

/* With the sign of the divisor, as mod() has in CSS. */
static double modulo(double left, double right)
{
    double rest = left - right * floor_of(left / right);
    return fabs(rest) < HAIR ? 0 : rest;
}

static double combine(script_token_kind_t kind, double left, double right)
{
    int order = (left > right + HAIR) - (left < right - HAIR);
    const double results[] = {
        [TOK_PLUS] = left + right,
        [TOK_MINUS] = left - right,
        [TOK_TIMES] = left * right,
        [TOK_DIVIDE] = right == 0 ? 0 : left / right,
        [TOK_MODULO] = right == 0 ? 0 : modulo(left, right),
        [TOK_LESS] = order<0, [TOK_AT_MOST] = order <= 0, [TOK_GREATER] = order> 0,
        [TOK_AT_LEAST] = order >= 0,
        [TOK_EQUAL] = order == 0,
        [TOK_UNEQUAL] = order != 0,
    };
    return results[kind];
}

double operate(struct diag *diag, const struct node *operation, const double *operands,
               size_t count)
{
    script_token_kind_t kind = operation->kind;
    if (kind == TOK_FUNCTION)
        return call(diag, operation, operands, count);
    if (count == 1)
        return kind == TOK_MINUS ? -operands[0] : operands[0];
    if ((kind == TOK_DIVIDE || kind == TOK_MODULO) && operands[1] == 0) {
        diag_error(diag, node_location(operation), "this divides by zero");
        return NAN;
    }
    double result = combine(kind, operands[0], operands[1]);
    if (isfinite(result))
        return result;
    diag_error(diag, node_location(operation), "the result of this is too large");
    return NAN;
}
