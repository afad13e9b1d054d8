#include "lottie/importer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"

enum { WORK_MAX = 400 << 20, MEMORY_MAX = 256 << 20, NAME_BYTES_MAX = 80, NUMBER_BYTES_MAX = 32 };

#define NUMBER_MAX 1e7

void importer_fail(struct importer *importer, const char *format, ...)
{
    if (importer->failed)
        return;
    va_list values;
    va_start(values, format);
    diag_error(importer->diag, importer->request->at, "\"%s\" %s", importer->request->path,
               arena_vprintf(importer->arena, format, values));
    va_end(values);
    importer->failed = true;
}

bool importer_spend(struct importer *importer, size_t work)
{
    importer->work += work;
    if (importer->work > WORK_MAX)
        importer_fail(importer, "has too much animation to work out; shorten it, or use fewer "
                                "copies in repeaters and precomps");
    return !importer->failed;
}

bool importer_hold(struct importer *importer, size_t bytes)
{
    importer->memory += bytes;
    if (importer->memory > MEMORY_MAX)
        importer_fail(importer,
                      "comes to more than the limit of %d MiB once its repeaters and precomps "
                      "are multiplied out",
                      MEMORY_MAX >> 20);
    return !importer->failed;
}

size_t importer_find_asset(struct importer *importer, const json_t *layer)
{
    const char *id = lottie_text(layer, "refId");
    importer_spend(importer, strlen(id));
    return map_find_name(&importer->assets, id);
}

const json_t *importer_asset(const struct importer *importer, size_t asset)
{
    return json_array_get(json_object_get(importer->root, "assets"), asset);
}

/* Players written in JavaScript take "12" for 12. NaN for anything else. */
static double number_in_text(const json_t *value)
{
    if (!json_string_length(value) || json_string_length(value) > NUMBER_BYTES_MAX)
        return NAN;
    char *end;
    double number = strtod(json_string_value(value), &end);
    return *end ? NAN : number;
}

double lottie_number(const json_t *value, double otherwise)
{
    if (json_is_array(value))
        value = json_array_get(value, 0);
    if (json_is_boolean(value))
        return json_is_true(value);
    double number = json_is_number(value) ? json_number_value(value) : number_in_text(value);
    return isnan(number) ? otherwise : fmin(fmax(number, -NUMBER_MAX), NUMBER_MAX);
}

double lottie_field(const json_t *object, const char *key, double otherwise)
{
    return lottie_number(json_object_get(object, key), otherwise);
}

bool lottie_flag(const json_t *object, const char *key)
{
    return lottie_field(object, key, 0) != 0;
}

const char *lottie_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool lottie_is(const json_t *item, const char *type)
{
    return strcmp(lottie_text(item, "ty"), type) == 0;
}

static bool is_blank(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

const char *lottie_quotable(struct arena *arena, const char *text)
{
    struct buffer name = {.arena = arena};
    bool wants_space = false;
    unsigned marks = 0;
    for (int read = 0; *text && name.size < NAME_BYTES_MAX && read < 4 * NAME_BYTES_MAX; read++) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        const char *bytes = text;
        text += size > 0 ? size : 1;
        if (size <= 0 || is_blank(character)) {
            wants_space = name.size > 0;
            continue;
        }
        marks = utf8proc_get_property(character)->combining_class ? marks + 1 : 0;
        /* "${" would bring in a constant. */
        if (wants_space || (character == '{' && name.size && name.bytes[name.size - 1] == '$'))
            buffer_puts(&name, " ");
        if (marks <= 8)
            buffer_add(&name, character == '"' ? "'" : bytes, (size_t)size);
        wants_space = false;
    }
    return buffer_text(&name);
}

const char *lottie_name(struct importer *importer, const json_t *object, const char *otherwise)
{
    const char *name = lottie_quotable(importer->arena, lottie_text(object, "nm"));
    importer_hold(importer, NAME_BYTES_MAX);
    return *name ? name : otherwise;
}

static size_t find_layer(const struct map *places, const json_t *layer, const char *key)
{
    double index = lottie_field(layer, key, NAN);
    return isnan(index) ? NONE : map_find(places, &index, sizeof index);
}

struct layer_links *link_layers(struct importer *importer, const json_t *layers)
{
    size_t count = json_array_size(layers);
    struct layer_links *links = NEW(importer->arena, struct layer_links, count);
    double *indices = NEW(importer->arena, double, count);
    struct map places = {0};
    importer_hold(importer, count * 128);
    for (size_t i = 0; i < count; i++) {
        indices[i] = lottie_field(json_array_get(layers, i), "ind", NAN);
        map_intern(importer->arena, &places, &indices[i], sizeof *indices, i);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *layer = json_array_get(layers, i);
        links[i].parent = find_layer(&places, layer, "parent");
        links[i].matte = NONE;
        links[i].is_matte |= lottie_flag(layer, "td");
        if (!lottie_flag(layer, "tt"))
            continue;
        if (json_object_get(layer, "tp"))
            links[i].matte = find_layer(&places, layer, "tp");
        else if (i > 0)
            links[i].matte = i - 1;
        if (links[i].matte != NONE && !json_object_get(layer, "tp"))
            links[links[i].matte].is_matte = true;
    }
    return links;
}
