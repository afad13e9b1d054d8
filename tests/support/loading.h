/* Scripts from text, for tests of the front end. Each is saved as main.morf in the studio. */
#ifndef TESTS_SUPPORT_LOADING_H
#define TESTS_SUPPORT_LOADING_H

#include "check/load.h"
#include "support/studio.h"

/* The script, or NULL. */
struct script *try_script(struct studio *studio, const char *text);

/* Nothing has been said since the last check but that lines have no effect, which is common in a
 * script that is cut down to one point. */
void assert_sound(struct studio *studio);

/* The script must load, and be sound. */
struct script *good_script(struct studio *studio, const char *text);

void assert_refused(struct studio *studio, const char *text, const char *words);

/* The mode must set the channel. */
double value_in(const struct script *script, size_t object, size_t mode, channel_id channel);

#define assert_value(found, wanted) assert_true((found) == (wanted))

/* Saves a.png, b.png and c.png, which are indexed, 3 by 2 and partly clear; and font.fnt, which has
 * the glyphs of " -.01?ABé". */
void write_sample_art(struct studio *studio);

#endif
