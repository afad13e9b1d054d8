/* The operators and functions of `$( )`. */
#ifndef GEN_PARSE_ARITHMETIC_H
#define GEN_PARSE_ARITHMETIC_H

#include "parse/tree.h"

enum { MAX_OPERANDS = 2 };

/* The result of an operator or a TOK_FUNCTION, which has `count` operands; only the first
 * MAX_OPERANDS of them are given. NAN after an error. */
double operate(struct diag *diag, const struct node *operation, const double *operands,
               size_t count);

#endif
