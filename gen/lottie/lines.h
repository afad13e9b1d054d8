/* Values, spelled as the mode lines of a script. */
#ifndef GEN_LOTTIE_LINES_H
#define GEN_LOTTIE_LINES_H

#include "lottie/fit.h"

/* Rounded to at most so many decimals, and held within what a script allows for a length. */
void spell_number(struct buffer *text, double number, int decimals);
void spell_point(struct buffer *text, struct xy point);

/* An aspect, or for one with two numbers just one of them. */
struct line_subject {
    const struct element *element;
    enum aspect aspect;
    enum { BOTH_AXES, ONLY_X, ONLY_Y } axes;
    /* By vertex: whether the segment that starts there is curved in any pose. Such a one is always
     * written as a curve, so that it morphs as in Lottie. */
    LIST(bool) curves;
};

/* Every pose of path data is shown to this before any is spelled. */
void note_curves(struct arena *arena, struct line_subject *subject, const struct numbers *pose);

/* A word for it, from which its modes are named. */
const char *subject_word(const struct line_subject *subject);

/* The value alone, and the line that sets it. */
void spell_value(struct buffer *text, const struct line_subject *subject,
                 const struct numbers *pose);
void spell_line(struct buffer *text, const struct line_subject *subject,
                const struct numbers *pose);

#endif
