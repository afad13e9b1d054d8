/* What tour.c needs of one script, which test_tour.py writes from the generated header. */
#ifndef TESTS_SCRIPTS_TOUR_H
#define TESTS_SCRIPTS_TOUR_H

#include "it.h"
#include "support/random.h"

/* Gives the layout its art and its asker, if it takes them. */
void tour_equip(it_layout *self, const morf_bank *bank, morf_asker *asker);

/* Makes one of the calls that change a layout, with random arguments. */
void tour_poke(it_layout *self, uint32_t *seed);

/* Such arguments. An index may be just out of range. */
unsigned tour_index(uint32_t *seed, unsigned count);
int32_t tour_number(uint32_t *seed, int32_t usual);
morf_ticks tour_ticks(uint32_t *seed);
morf_color tour_color(uint32_t *seed);
const char *tour_text(uint32_t *seed);

#endif
