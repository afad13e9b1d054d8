/* The overlay's text, in the system's fixed-width font, and in others for what that lacks. */
#ifndef GEN_PLAY_LETTERING_H
#define GEN_PLAY_LETTERING_H

#include "base/diag.h"
#include "play/canvas.h"

enum { LETTER_WIDTH = 8, LETTER_HEIGHT = 17 }; /* a wide character takes two cells */

struct lettering;

/* In diag's arena; NULL after reporting an error. */
struct lettering *lettering_open(struct diag *diag);
void lettering_close(struct lettering *lettering);

/* Steps over as much of a line as fits, at least a character, and returns the width of that. */
int lettering_fit(const char **text, int room);

/* Draws a line of UTF-8 from its top left corner. */
void lettering_draw(struct lettering *lettering, const struct canvas *canvas, int x, int y,
                    uint32_t color, const char *text);

#endif
