/* A picture as a panel shows it, for `--panel`. */
#ifndef GEN_HOST_PANEL_H
#define GEN_HOST_PANEL_H

#include "morf_panel.h"
#include "morf_prim.h"

struct panel_format {
    const char *name; /* after morf_pixels_ */
    const morf_pixels *pixels;
};

/* They end with a name of NULL. */
extern const struct panel_format PANEL_FORMATS[];

/* Draws a list as NAME_refresh does for this format, and gives each pixel the colour that it has on
 * the glass. */
void panel_draw(const morf_pixels *format, morf_color *pixels, uint32_t width, uint32_t height,
                const morf_prim *prims, size_t count);

#endif
