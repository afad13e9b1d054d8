/* Comes before generated code, so that the tour can leave every sprite to the pen. */
#ifndef TESTS_SCRIPTS_HURRY_H
#define TESTS_SCRIPTS_HURRY_H

#include "morf.h"

bool tour_may_hurry(void);

#define morf_quick_sprite(...) (tour_may_hurry() && morf_quick_sprite(__VA_ARGS__))

#endif
