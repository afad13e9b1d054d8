/* A layer's masks. Those that only narrow what shows become `mask` shapes inside each other. One
 * that adds to others, or is see-through, needs a matte. */
#include <string.h>

#include "lottie/scene.h"

/* Half the side of a square that stands for the whole plane. */
#define EVERYWHERE 8000

struct mask {
    char mode;
    bool is_inverted;
    struct element_name label;
    struct varying *outline, *opacity;
};

static struct element *add_outline(const struct site *site, struct varying *outline)
{
    struct element *path = add_element(outline->importer, site, ELEMENT_PATH);
    path->aspects[ASPECT_DATA] = outline_mapped(outline, site->matrix);
    return path;
}

static void enter_outline(struct site *site, struct varying *outline, enum masking masking)
{
    site->parent = add_outline(site, outline);
    site->parent->masking = masking;
}

static void fill(struct element *shape, struct importer *importer)
{
    shape->aspects[ASPECT_FILL] = CONSTANT(importer, 255, 255, 255, 255);
}

static void fill_everywhere(struct importer *importer, const struct site *site)
{
    struct element *rect = add_element(importer, site, ELEMENT_RECT);
    rect->is_centered = true;
    rect->aspects[ASPECT_SIZE] = CONSTANT(importer, 2 * EVERYWHERE, 2 * EVERYWHERE);
    fill(rect, importer);
}

/* Draws the alpha of one mask. */
static void draw_mask(struct site site, const struct mask *mask)
{
    struct importer *importer = mask->outline->importer;
    site.label = mask->label;
    site_fade(&site, mask->opacity);
    if (mask->is_inverted) {
        enter_outline(&site, mask->outline, MASKS_INSIDE);
        fill_everywhere(importer, &site);
    } else {
        fill(add_outline(&site, mask->outline), importer);
    }
}

/* Moves the site under a new matte, and gives the site at which to draw that. */
static struct site enter_matte(struct importer *importer, struct site *site, bool inverts)
{
    struct site source = *site;
    enter_group(importer, &source)->is_matte = true;
    enter_group(importer, site)->matte = source.parent;
    site->parent->inverts_matte = inverts;
    return source;
}

/* Shows only what all of these cover, or with `inverts` what none does. */
static void narrow(struct site *site, const struct mask *masks, size_t count, bool inverts)
{
    site->label = masks->label;
    if (count == 1 && varying_is(masks->opacity, 1)) {
        enter_outline(site, masks->outline,
                      masks->is_inverted != inverts ? MASKS_INSIDE : MASKS_OUTSIDE);
        return;
    }
    struct site source = enter_matte(masks->outline->importer, site, inverts);
    for (size_t i = 0; i < count; i++)
        draw_mask(source, &masks[i]);
}

static void apply_masks(struct importer *importer, struct site *site, const struct mask *masks,
                        size_t count)
{
    /* The masks after the last that adds only narrow; that one and its like are a union with all
     * that came before them. */
    size_t end = count;
    while (end > 0 && masks[end - 1].mode != 'a')
        end--;
    size_t start = end;
    while (start > 0 && masks[start - 1].mode == 'a')
        start--;
    if (start > 0) {
        struct site source = enter_matte(importer, site, false), earlier = source;
        apply_masks(importer, &earlier, masks, start);
        fill_everywhere(importer, &earlier);
        for (size_t i = start; i < end; i++)
            draw_mask(source, &masks[i]);
    } else if (end > 0) {
        narrow(site, masks, end, false);
    }
    while (end < count) {
        size_t run = 1;
        while (masks[end].mode == 's' && end + run < count && masks[end + run].mode == 's')
            run++;
        narrow(site, masks + end, run, masks[end].mode == 's');
        end += run;
    }
}

void site_mask(const struct clock *clock, struct site *site, const json_t *masks)
{
    enum { MASKS_MAX = 500 };
    struct importer *importer = clock->importer;
    LIST(struct mask) all = {0};
    if (json_array_size(masks) > MASKS_MAX)
        importer_fail(importer, "has more than the limit of %d masks on the layer \"%s\"",
                      MASKS_MAX, site->label.text);
    for (size_t i = 0; i < json_array_size(masks) && !importer->failed; i++) {
        const json_t *json = json_array_get(masks, i);
        const char *mode = *lottie_text(json, "mode") ? lottie_text(json, "mode") : "i";
        if (strchr("asi", *mode))
            *APPEND(importer->arena, all) =
                (struct mask){*mode,
                              lottie_flag(json, "inv"),
                              {lottie_name(importer, json, "mask"), NAMED_FOR_PART},
                              outline_read(clock, json, "pt"),
                              read_percent(clock, json, "o", 100)};
    }
    struct element_name label = site->label;
    apply_masks(importer, site, all.at, all.count);
    site->label = label;
}

void site_clip(struct importer *importer, struct site *site, struct xy size)
{
    enter_outline(site,
                  outline_rect(CONSTANT(importer, size.x / 2, size.y / 2),
                               CONSTANT(importer, size.x, size.y), CONSTANT(importer, 0), false),
                  MASKS_OUTSIDE);
}
