/* `drag`, `scroll`, `touch` and `block`, and the cues that stand for a finger or a key. */
#ifndef GEN_CHECK_TOUCH_H
#define GEN_CHECK_TOUCH_H

#include "check/checker.h"

/* Gives each scrolling window its input, unless the script declares that. */
void declare_scroll_inputs(struct checker *checker);

void check_touch(struct checker *checker);
void check_recycled_arrays(struct checker *checker);

/* Once it is known what takes touch: has layout work out the boxes that a hit test needs. */
void ask_for_touched_boxes(struct checker *checker);

/* Adds the cues that a node stands for; false if it is not one of the pointer or the keys. */
bool check_gesture(struct checker *checker, const struct node *node, struct test *test);

#endif
