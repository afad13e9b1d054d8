/* Private: constant path data, as the compiler writes it. It is an array of 16-bit words:
 *
 *     the number of verbs
 *     how far to shift a number left to make it a morf_fixed; or MORF__PATH_WIDE
 *     the verbs, eight to a word, the first in the lowest two bits
 *     x and y of each point: signed, and in two words each if wide, the high one first
 *
 * A cubic has three points, and the other verbs one. The first verb begins a contour. Two paths can
 * morph if their verbs are the same, but for lines against cubics.
 *
 * In a long path, two more points come before those of each word of verbs: the least and the most
 * x and y among them and the point before. They let a band pass over most of the path. */
#ifndef MORF_PATH_DATA_H
#define MORF_PATH_DATA_H

enum morf__verb {
    MORF__VERB_OPEN,   /* begins a contour */
    MORF__VERB_CLOSED, /* begins one that ends with a line back to its start */
    MORF__VERB_LINE,
    MORF__VERB_CUBIC
};

#define MORF__PATH_HEAD_WORDS 2
#define MORF__PATH_WIDE 32
#define MORF__VERBS_PER_WORD 8
#define MORF__SHORT_PATH_VERBS 16 /* more make a long one */
#define MORF__VERBS_MAX 65535

#endif
