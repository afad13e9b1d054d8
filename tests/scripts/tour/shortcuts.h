/* Comes before generated code, so that the tour can leave every object to the pen. */
#ifndef TESTS_SCRIPTS_SHORTCUTS_H
#define TESTS_SCRIPTS_SHORTCUTS_H

#include "morf_generated.h"

bool tour_takes_shortcut(void);

#define morf__fills_list(pen) (morf__fills_list(pen) && tour_takes_shortcut())

#endif
