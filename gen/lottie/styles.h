/* Fills and strokes, as elements. */
#ifndef GEN_LOTTIE_STYLES_H
#define GEN_LOTTIE_STYLES_H

#include "lottie/scene.h"

/* An outline on its way to the styles that paint it. */
struct figure {
    struct varying *outline;
    const struct trim *trim; /* still to be applied, or NULL */

    /* While it is just a rectangle or an ellipse, it can be written as one. */
    enum element_kind kind;
    struct varying *center, *size, *radius;
};

struct figures {
    LIST(struct figure) list;
};

/* With its trim worked out. */
struct varying *figure_outline(const struct figure *figure);
/* One or more figures as a single one. */
struct figure figures_joined(struct importer *importer, const struct figures *figures);

void build_style(const struct clock *clock, struct site site, const json_t *style,
                 const struct figures *figures);
void build_solid(struct importer *importer, struct site site, const json_t *layer);
void build_image(struct importer *importer, struct site site, size_t index);

#endif
