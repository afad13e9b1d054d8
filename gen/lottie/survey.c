/* Finds what cannot be drawn, and structures that never end, before anything is built. Each
 * composition is looked at once, however often it is used. */
#include <math.h>
#include <string.h>

#include "art/data_uri.h"
#include "lottie/importer.h"

enum { LAYER_AUDIO = 6, LAYER_CAMERA = 13, DASH_LENGTHS_MAX = 8 };

enum progress { UNSEEN, OPEN, DONE };

struct surveyor {
    struct importer *importer;
    enum progress *assets;
    struct map said;
    bool has_refused;
};

/* The layer in question. */
struct suspect {
    struct surveyor *surveyor;
    const char *name;
};

static void refuse(const struct suspect *layer, const char *feature)
{
    struct surveyor *surveyor = layer->surveyor;
    struct importer *importer = surveyor->importer;
    const struct lottie_request *request = importer->request;
    const char *text = arena_printf(importer->arena, "the layer \"%s\" of \"%s\" has %s",
                                    layer->name, request->path, feature);
    size_t count = surveyor->said.count;
    if (!importer_hold(importer, strlen(text)) ||
        map_intern_name(importer->arena, &surveyor->said, text, count) < count)
        return;
    if (request->is_lenient)
        diag_warning(importer->diag, request->at, "%s, which is left out", text);
    else
        diag_error(importer->diag, request->at, "%s, which morf cannot draw; `%s` leaves it out",
                   text, request->at.source ? "lenient" : "--lenient");
    surveyor->has_refused |= !request->is_lenient;
}

static bool has_expression(const json_t *json)
{
    const char *code = lottie_text(json, "x"), *key;
    if (code[strspn(code, " \t\r\n")])
        return true;
    json_t *member;
    json_object_foreach((json_t *)json, key, member)
    {
        if (strcmp(key, "k") != 0 && strcmp(key, "it") != 0 && has_expression(member))
            return true;
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (has_expression(json_array_get(json, i)))
            return true;
    }
    return false;
}

/* Text where a property's value or key has numbers, or NULL. */
static const char *find_stray_text(const json_t *json, bool wants_numbers)
{
    if (json_is_string(json))
        return wants_numbers && isnan(lottie_number(json, NAN)) ? json_string_value(json) : NULL;
    const char *found = NULL, *key;
    json_t *member;
    json_object_foreach((json_t *)json, key, member)
    {
        /* Of what has a name of one letter there, only "n" and a property's "x" are text. */
        bool is_numeric =
            wants_numbers && strlen(key) == 1 && *key != 'n' && !json_object_get(json, "k");
        if (!found && strcmp(key, "it") != 0)
            found = find_stray_text(member, is_numeric || strcmp(key, "k") == 0);
    }
    for (size_t i = 0; !found && i < json_array_size(json); i++)
        found = find_stray_text(json_array_get(json, i), wants_numbers);
    return found;
}

static void survey_properties(const struct suspect *layer, const json_t *json)
{
    if (has_expression(json))
        refuse(layer, "an expression");
    struct importer *importer = layer->surveyor->importer;
    const char *stray = find_stray_text(json, false);
    if (stray)
        importer_fail(importer, "has \"%s\" in place of a number, in the layer \"%s\"",
                      lottie_quotable(importer->arena, stray), layer->name);
}

/* Whether a property is ever other than zero. */
static bool is_used(const json_t *property)
{
    if (json_is_object(property))
        return is_used(json_object_get(property, "k")) || is_used(json_object_get(property, "s")) ||
               is_used(json_object_get(property, "e"));
    for (size_t i = 0; i < json_array_size(property); i++) {
        if (is_used(json_array_get(property, i)))
            return true;
    }
    return json_number_value(property) != 0;
}

static const char *unknown_item(struct arena *arena, const json_t *item)
{
    static const char *const known[] = {"gr", "tr", "sh", "rc", "el", "sr", "fl", "st",
                                        "gf", "gs", "no", "tm", "rp", "rd", "mm"};
    static const char *const modifiers[][2] = {{"op", "an offset path"},
                                               {"pb", "a pucker and bloat"},
                                               {"zz", "a zig zag"},
                                               {"tw", "a twist"}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (lottie_is(item, known[i]))
            return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (lottie_is(item, modifiers[i][0]))
            return modifiers[i][1];
    }
    return arena_printf(arena, "a shape of the unknown type \"%s\"",
                        lottie_quotable(arena, lottie_text(item, "ty")));
}

static size_t count_dash_lengths(const json_t *dashes)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(dashes); i++)
        count += strcmp(lottie_text(json_array_get(dashes, i), "n"), "o") != 0;
    return count;
}

static void survey_items(const struct suspect *layer, const json_t *items, unsigned depth)
{
    struct importer *importer = layer->surveyor->importer;
    if (depth > LOTTIE_NESTING_MAX)
        importer_fail(importer, "has groups nested deeper than the limit of %d in the layer \"%s\"",
                      LOTTIE_NESTING_MAX, layer->name);
    for (size_t i = 0; i < json_array_size(items) && !importer->failed; i++) {
        const json_t *item = json_array_get(items, i);
        if (lottie_flag(item, "hd"))
            continue;
        const char *unknown = unknown_item(importer->arena, item);
        if (unknown)
            refuse(layer, unknown);
        if (lottie_is(item, "mm") && lottie_field(item, "mm", 1) != 1)
            refuse(layer, "a boolean merge");
        if (lottie_flag(item, "bm"))
            refuse(layer, "a blend mode");
        if ((lottie_is(item, "gf") || lottie_is(item, "gs")) && lottie_field(item, "t", 1) > 2)
            refuse(layer, "a conic gradient");
        if (count_dash_lengths(json_object_get(item, "d")) > DASH_LENGTHS_MAX)
            refuse(layer, "a dash of more than 8 lengths");
        survey_properties(layer, item);
        if (lottie_is(item, "gr"))
            survey_items(layer, json_object_get(item, "it"), depth + 1);
    }
}

static void survey_masks(const struct suspect *layer, const json_t *masks)
{
    for (size_t i = 0; i < json_array_size(masks); i++) {
        const json_t *mask = json_array_get(masks, i);
        char mode = *lottie_text(mask, "mode");
        if (mode == 'n')
            continue;
        if (!strchr("asi", mode))
            refuse(layer, "a mask that lightens, darkens or takes a difference");
        if (is_used(json_object_get(mask, "f")))
            refuse(layer, "a mask feather");
        if (is_used(json_object_get(mask, "x")))
            refuse(layer, "a mask expansion");
        survey_properties(layer, mask);
    }
}

static bool has_enabled(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (lottie_field(entry, "en", 1) != 0 && !lottie_flag(entry, "hd"))
            return true;
    }
    return false;
}

static void survey_layers(struct surveyor *surveyor, const json_t *layers, unsigned depth);

static void survey_asset(const struct suspect *layer, const json_t *json, unsigned depth)
{
    struct importer *importer = layer->surveyor->importer;
    size_t index = importer_find_asset(importer, json);
    const json_t *asset = importer_asset(importer, index),
                 *layers = json_object_get(asset, "layers");
    bool is_image = lottie_field(json, "ty", 0) == LAYER_IMAGE;
    if (!asset || (!is_image && !json_is_array(layers))) {
        importer_fail(importer, "lacks the %s \"%s\", which the layer \"%s\" shows",
                      is_image ? "image" : "precomp",
                      lottie_quotable(importer->arena, lottie_text(json, "refId")), layer->name);
        return;
    }
    enum progress *progress = &layer->surveyor->assets[index];
    if (is_image && !importer_image(importer, index))
        refuse(layer, is_data_uri(lottie_text(asset, "p")) ? "an image that is not a PNG or JPEG"
                                                           : "an external image");
    if (is_image)
        return;
    if (*progress == OPEN)
        importer_fail(importer, "has a cycle of precomps: the layer \"%s\" contains itself",
                      layer->name);
    if (*progress != UNSEEN)
        return;
    *progress = OPEN;
    survey_layers(layer->surveyor, layers, depth + 1);
    *progress = DONE;
}

static void survey_transform(const struct suspect *layer, const json_t *json)
{
    if (lottie_flag(json, "ddd") || lottie_field(json, "ty", 0) == LAYER_CAMERA)
        refuse(layer, "3D");
    survey_properties(layer, json_object_get(json, "ks"));
}

static void survey_layer(const struct suspect *layer, const json_t *json, unsigned depth)
{
    double type = lottie_field(json, "ty", -1);
    if (type == LAYER_TEXT)
        refuse(layer, "text");
    else if (type == LAYER_AUDIO)
        refuse(layer, "audio");
    else if (type == LAYER_SHAPE)
        survey_items(layer, json_object_get(json, "shapes"), 0);
    else if (type == LAYER_PRECOMP || type == LAYER_IMAGE)
        survey_asset(layer, json, depth);
    else if (type != LAYER_SOLID && type != LAYER_NULL && type != LAYER_CAMERA)
        refuse(layer, "content of an unknown type");
    if (has_enabled(json_object_get(json, "ef")))
        refuse(layer, "an effect");
    if (has_enabled(json_object_get(json, "sy")))
        refuse(layer, "a layer style");
    if (lottie_flag(json, "bm"))
        refuse(layer, "a blend mode");
    if (lottie_field(json, "tt", 0) > 2)
        refuse(layer, "a luma matte");
    if (lottie_flag(json, "mb") && json_object_get(layer->surveyor->importer->root, "mb"))
        refuse(layer, "motion blur");
    survey_masks(layer, json_object_get(json, "masksProperties"));
    survey_properties(layer, json_object_get(json, "tm"));
}

/* Marks the layers that a chain of parents, or of mattes, leads through. */
static void follow(struct importer *importer, const json_t *layers, const struct layer_links *links,
                   size_t first, bool by_matte, bool *is_reached)
{
    size_t at = first;
    for (unsigned steps = 0; at != NONE && steps <= LOTTIE_NESTING_MAX; steps++) {
        is_reached[at] = true;
        at = by_matte ? links[at].matte : links[at].parent;
    }
    if (at != NONE)
        importer_fail(importer,
                      "has %s in a cycle, or in a chain longer than the limit of %d, from the "
                      "layer \"%s\"",
                      by_matte ? "mattes" : "parents", LOTTIE_NESTING_MAX,
                      lottie_name(importer, json_array_get(layers, first), ""));
}

static void survey_layers(struct surveyor *surveyor, const json_t *layers, unsigned depth)
{
    struct importer *importer = surveyor->importer;
    size_t count = json_array_size(layers);
    if (depth > LOTTIE_NESTING_MAX)
        importer_fail(importer, "has precomps nested deeper than the limit of %d",
                      LOTTIE_NESTING_MAX);
    if (!importer_hold(importer, count * 256))
        return;
    const struct layer_links *links = link_layers(importer, layers);
    /* A hidden layer still counts as another's matte, and its transform as another's parent. */
    bool *draws = NEW(importer->arena, bool, count), *places = NEW(importer->arena, bool, count);
    for (size_t i = 0; i < count && !importer->failed; i++) {
        if (!lottie_flag(json_array_get(layers, i), "hd"))
            follow(importer, layers, links, i, true, draws);
    }
    for (size_t i = 0; i < count && !importer->failed; i++) {
        if (draws[i])
            follow(importer, layers, links, i, false, places);
    }
    for (size_t i = 0; i < count && !importer->failed && !diag_is_full(importer->diag); i++) {
        const json_t *json = json_array_get(layers, i);
        const char *number = arena_printf(importer->arena, "layer %zu", i + 1);
        struct suspect layer = {surveyor, lottie_name(importer, json, number)};
        if (draws[i])
            survey_layer(&layer, json, depth);
        if (places[i])
            survey_transform(&layer, json);
    }
}

bool importer_survey(struct importer *importer)
{
    size_t asset_count = json_array_size(json_object_get(importer->root, "assets"));
    struct surveyor surveyor = {importer,
                                .assets = NEW(importer->arena, enum progress, asset_count)};
    survey_layers(&surveyor, json_object_get(importer->root, "layers"), 0);
    importer->failed |= surveyor.has_refused || diag_is_full(importer->diag);
    return !importer->failed;
}
