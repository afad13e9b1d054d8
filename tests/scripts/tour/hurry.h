/* Comes before generated code, so that the tour can leave every sprite to the pen. */
#ifndef TESTS_SCRIPTS_HURRY_H
#define TESTS_SCRIPTS_HURRY_H

#include "morf_generated.h"

bool tour_may_hurry(void);

#define morf__quick_sprite(...) (tour_may_hurry() && morf__quick_sprite(__VA_ARGS__))

#endif
