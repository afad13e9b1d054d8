#include "emit/raster_loops.h"

#include "plan/raster_loops.h"

/* The quick loops that the runtime has for each format. */
static const struct {
    const char *name;
    bool blits, filters;
} formats[TEXEL_FORMATS] = {
    [TEXELS_32] = {"psmct32", false, true},
    [TEXELS_16] = {"psmct16", true, false},
    [TEXELS_8] = {"psmt8", false, true},
    [TEXELS_4] = {"psmt4", true, true},
};

static bool needs_general_filter(const struct raster_loops *loops)
{
    bool lacks_own = loops->any_texture;
    for (enum texel_format format = 0; format < TEXEL_FORMATS; format++)
        lacks_own |= loops->drawn[format] && !formats[format].filters;
    return loops->filter && lacks_own;
}

void put_raster_loops(const struct emitter *e, struct buffer *code)
{
    struct raster_loops loops = plan_raster_loops(e->plan->drawn, e->art != ART_IN_CODE);
    put(code,
        "/* The parts of the rasterizer that this layout needs. The linker drops the rest. */");
    put(code, "static const morf__loops %s_loops = {", e->prefix);
    put(code, ".lines = %s,", loops.lines ? "morf__raster_line" : "NULL");
    put(code, ".quads = %s,", loops.quads ? "morf__raster_quad" : "NULL");
    put(code, ".filter = %s,", needs_general_filter(&loops) ? "morf__filter_any" : "NULL");
    put(code, ".parts = %s,", loops.parts ? "morf__part_texels" : "NULL");
    for (enum texel_format format = 0; format < TEXEL_FORMATS; format++) {
        const char *name = formats[format].name;
        if (!loops.drawn[format])
            continue;
        bool filters = formats[format].filters && loops.filter;
        if (loops.quick && formats[format].blits)
            put(code, ".%s.blit = morf__blit_%s,", name, name);
        if (loops.quick)
            put(code, ".%s.run = morf__run_%s,", name, name);
        if (filters)
            put(code, ".%s.filter = morf__filter_%s,", name, name);
    }
    put(code, "};\n");
}
