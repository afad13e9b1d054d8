/* The layers of a composition: their parents, lifetimes, mattes and content. */
#include "lottie/styles.h"

struct layer_state {
    struct site inside;       /* after its transform; with no parent until that is built */
    struct element *as_matte; /* or NULL until it is needed */
};

struct composition {
    const struct clock *clock;
    struct site site;
    const json_t *layers;
    const struct layer_links *links;
    struct layer_state *states;
};

/* Whether what is added to an element would be drawn after all that there is so far. */
static bool is_open(const struct element *element, const struct element *top)
{
    for (; element != top; element = element->parent) {
        if (element->parent->children.at[element->parent->children.count - 1] != element)
            return false;
    }
    return true;
}

static const char *layer_name(const struct composition *composition, size_t index)
{
    return lottie_name(composition->clock->importer, json_array_get(composition->layers, index),
                       "layer");
}

/* The order of drawing is that of the tree. So a parent's transform is shared by layers that follow
 * one another, and is built again for one that comes after a stranger. */
static struct site site_inside(const struct composition *composition, size_t index)
{
    if (index == NONE)
        return composition->site;
    struct site *site = &composition->states[index].inside;
    if (site->parent && is_open(site->parent, composition->site.parent))
        return *site;
    const json_t *layer = json_array_get(composition->layers, index);
    struct transform transform =
        transform_read(composition->clock, json_object_get(layer, "ks"), lottie_flag(layer, "ao"));
    *site = site_inside(composition, composition->links[index].parent);
    site->label = (struct element_name){layer_name(composition, index), NAMED_FOR_LAYER};
    site_transform(site, &transform);
    return *site;
}

static void build_content(const struct clock *clock, struct site site, const json_t *layer)
{
    struct importer *importer = clock->importer;
    size_t asset = importer_find_asset(importer, layer);
    double type = lottie_field(layer, "ty", -1);
    if (type == LAYER_SHAPE) {
        build_shapes(clock, site, json_object_get(layer, "shapes"));
    } else if (type == LAYER_SOLID) {
        build_solid(importer, site, layer);
    } else if (type == LAYER_IMAGE && importer_image(importer, asset)) {
        build_image(importer, site, asset);
    } else if (type == LAYER_PRECOMP) {
        struct xy size = {lottie_field(layer, "w", 0), lottie_field(layer, "h", 0)};
        if (size.x > 0 && size.y > 0)
            site_clip(importer, &site, size);
        /* The survey saw each precomp once, and so not every depth at which it is used. */
        if (clock->depth >= LOTTIE_NESTING_MAX)
            importer_fail(importer, "has precomps nested deeper than the limit of %d",
                          LOTTIE_NESTING_MAX);
        build_layers(clock_within(clock, layer), site,
                     json_object_get(importer_asset(importer, asset), "layers"));
    }
}

static struct element *build_layer(const struct composition *composition, size_t index);

static struct element *matte_for(const struct composition *composition, size_t user)
{
    size_t index = composition->links[user].matte;
    if (index == NONE || lottie_field(json_array_get(composition->layers, user), "tt", 0) > 2)
        return NULL;
    struct layer_state *state = &composition->states[index];
    if (!state->as_matte) {
        state->as_matte = build_layer(composition, index);
        state->as_matte->is_matte = true;
    }
    return state->as_matte;
}

static struct element *build_layer(const struct composition *composition, size_t index)
{
    const struct clock *clock = composition->clock;
    const json_t *layer = json_array_get(composition->layers, index);
    struct element *matte = matte_for(composition, index);
    struct site site = site_inside(composition, index);
    struct element *group = enter_group(clock->importer, &site);
    struct varying *lifetime = read_lifetime(clock, layer);
    group->matte = matte;
    group->inverts_matte = lottie_field(layer, "tt", 0) == 2;
    group->aspects[ASPECT_VISIBLE] = varying_is(lifetime, 1) ? NULL : lifetime;
    if (varying_is(lifetime, 0) || clock->importer->failed)
        return group;
    site_fade(&site, read_percent(clock, json_object_get(layer, "ks"), "o", 100));
    site_mask(clock, &site, json_object_get(layer, "masksProperties"));
    build_content(clock, site, layer);
    return group;
}

void build_layers(const struct clock *clock, struct site site, const json_t *layers)
{
    struct importer *importer = clock->importer;
    size_t count = json_array_size(layers);
    if (!importer_hold(importer, (count + 1) * sizeof(struct layer_state)))
        return;
    struct composition composition = {clock, site, layers, link_layers(importer, layers),
                                      NEW(importer->arena, struct layer_state, count)};
    for (size_t i = count; i-- > 0 && !importer->failed;) {
        const json_t *layer = json_array_get(layers, i);
        if (!lottie_flag(layer, "hd") && !composition.links[i].is_matte &&
            lottie_field(layer, "ty", -1) != LAYER_NULL)
            build_layer(&composition, i);
    }
}
