#include "check/checker.h"

enum { MAX_WORK = 1 << 24 };

bool checker_has_failed(const struct checker *checker)
{
    return checker->diag->errors > checker->earlier_errors;
}

bool checker_is_done(const struct checker *checker)
{
    return checker->too_large || diag_is_full(checker->diag);
}

bool checker_spend(struct checker *checker, struct location at, size_t values)
{
    checker->work += values;
    if (checker->work > MAX_WORK && !checker->too_large) {
        diag_error(checker->diag, at,
                   "the script is too large: here it passes the limit of 16,777,216 values set");
        checker->too_large = true;
    }
    return !checker->too_large;
}
