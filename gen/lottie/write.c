/* The scene as script: textures, objects with their modes, and actions. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "lottie/tracks.h"
#include "morf_image.h"

enum { INDENT = 4, LINE_WIDTH = 100, MARKERS_MAX = 256 };
/* A script's own limits. */
enum { SCRIPT_MAX = 15 << 20, OBJECTS_MAX = 65000, ANCESTORS_MAX = 60 };

struct given_names {
    struct map indices;
    LIST(size_t) uses;
};

struct image {
    const json_t *asset;
    const char *name;
    double enlargement; /* the most at which it is shown */
};

struct writer {
    struct importer *importer;
    struct arena *arena;
    struct buffer objects;
    int margin;
    struct sections sections;
    struct given_names object_names, action_names, texture_names;
    struct image *images; /* by asset; those with a name are shown */
    size_t asset_count;
};

/* The name, with a number after it if it is taken. */
static const char *give_name(struct arena *arena, struct given_names *given, const char *wanted)
{
    char *normal = (char *)utf8proc_NFC((const utf8proc_uint8_t *)wanted);
    const char *name = wanted = arena_printf(arena, "%s", normal ? normal : wanted);
    free(normal);
    size_t count = given->uses.count, first = map_find_name(&given->indices, wanted);
    while (map_intern_name(arena, &given->indices, name, count) != count)
        name = arena_printf(arena, "%s (%zu)", wanted, ++given->uses.at[first]);
    *APPEND(arena, given->uses) = 1;
    return name;
}

static const char *texture_for(struct writer *writer, const struct element *sprite)
{
    struct image *image = &writer->images[sprite->image];
    if (!image->name) {
        image->asset = importer_asset(writer->importer, sprite->image);
        const char *id = lottie_quotable(writer->arena, lottie_text(image->asset, "id"));
        image->name = give_name(writer->arena, &writer->texture_names, *id ? id : "image");
    }
    const double *size = sprite->aspects[ASPECT_SIZE]->value.at;
    image->enlargement =
        fmax(image->enlargement, sprite->zoom * fmax(size[0] / lottie_field(image->asset, "w", 1),
                                                     size[1] / lottie_field(image->asset, "h", 1)));
    return image->name;
}

static bool has(const struct actor *actor, enum aspect aspect)
{
    return actor->element->aspects[aspect];
}

static void add_value(struct buffer *lines, const char *before, const struct actor *actor,
                      enum aspect aspect)
{
    buffer_puts(lines, before);
    spell_value(lines, &actor->subjects[aspect], &actor->starts[aspect]);
}

static void add_stroke_lines(struct buffer *lines, const struct actor *actor)
{
    static const char *const caps[] = {"", "", "\ncap round", "\ncap square"};
    static const char *const joins[] = {"", "", "\njoin round", "\njoin bevel"};
    const struct element *shape = actor->element;
    add_value(lines, "\nstroke ", actor, ASPECT_STROKE_WIDTH);
    add_value(lines, " ", actor, ASPECT_STROKE);
    if (shape->kind == ELEMENT_PATH || has(actor, ASPECT_DASH) || has(actor, ASPECT_TRIM_TO))
        buffer_puts(lines, caps[shape->cap]);
    if (shape->kind != ELEMENT_ELLIPSE)
        buffer_puts(lines, joins[shape->join]);
    if (shape->kind != ELEMENT_ELLIPSE && !*joins[shape->join] && shape->miter_limit != 4) {
        buffer_puts(lines, "\njoin miter ");
        spell_number(lines, fmax(shape->miter_limit, 1), 2);
    }
    if (has(actor, ASPECT_DASH))
        add_value(lines, "\ndash ", actor, ASPECT_DASH);
    if (!has(actor, ASPECT_TRIM_TO))
        return;
    add_value(lines, "\ntrim ", actor, ASPECT_TRIM_FROM);
    add_value(lines, " ", actor, ASPECT_TRIM_TO);
    if (actor->starts[ASPECT_TRIM_OFFSET].at[0] != 0)
        add_value(lines, " offset ", actor, ASPECT_TRIM_OFFSET);
}

static bool starts_as_default(const struct actor *actor, enum aspect aspect)
{
    const struct numbers *start = &actor->starts[aspect];
    bool is_factor = aspect == ASPECT_STRETCH || aspect == ASPECT_MAGNI || aspect >= ASPECT_OPACITY;
    for (size_t i = 0; i < start->count; i++) {
        if (fabs(start->at[i] - is_factor) > 1e-5)
            return false;
    }
    return aspect != ASPECT_SIZE && aspect != ASPECT_DATA && aspect != ASPECT_FILL;
}

/* The lines of the first mode, each after a line break. */
static struct buffer starting_lines(struct writer *writer, const struct actor *actor)
{
    const struct element *element = actor->element;
    struct buffer lines = {.arena = writer->arena};
    /* So the picture follows the root's box, wherever the `anchor` of an instance puts that. */
    if (element->parent && !element->parent->parent && writer->importer->request->component)
        buffer_puts(&lines, "\ndock 0 0\nmirror off");
    if (element->kind == ELEMENT_IMAGE)
        buffer_printf(&lines, "\ntex \"%s\"\nfilter linear", texture_for(writer, element));
    for (enum aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (aspect == ASPECT_STROKE && has(actor, aspect))
            add_stroke_lines(&lines, actor);
        if (!has(actor, aspect) || (aspect > ASPECT_FILL && aspect < ASPECT_OPACITY) ||
            starts_as_default(actor, aspect))
            continue;
        buffer_puts(&lines, "\n");
        spell_line(&lines, &actor->subjects[aspect], &actor->starts[aspect]);
        if (aspect == ASPECT_SIZE && element->is_centered)
            buffer_puts(&lines, "\nanchor 0.5 0.5");
    }
    if (element->is_evenodd)
        buffer_puts(&lines, "\nrule evenodd");
    if (element->masking != MASKS_NOTHING)
        buffer_puts(&lines, element->masking == MASKS_INSIDE ? "\nmask invert" : "\nmask on");
    if (element->matte)
        buffer_printf(&lines, "\nmatte \"%s\"%s", element->matte->label.text,
                      element->inverts_matte ? " invert" : "");
    return lines;
}

/* Sets mode lines side by side, as far as they fit. */
static void put_flowing(struct buffer *script, int margin, const char *lines)
{
    size_t column = 0;
    while (*lines++) {
        size_t size = strcspn(lines, "\n");
        bool wraps = !column || column + 2 + size > LINE_WIDTH;
        buffer_printf(script, "%s%*s", wraps ? "\n" : "", wraps ? margin : 2, "");
        buffer_add(script, lines, size);
        column = (wraps ? (size_t)margin : column + 2) + size;
        lines += size;
    }
}

static const char *kind_word(const struct actor *actor)
{
    static const char *const words[] = {
        [ELEMENT_GROUP] = "empty",     [ELEMENT_WINDOW] = "window", [ELEMENT_RECT] = "rect",
        [ELEMENT_ELLIPSE] = "ellipse", [ELEMENT_PATH] = "path",     [ELEMENT_IMAGE] = "sprite"};
    bool turns = has(actor, ASPECT_ANGLE) || has(actor, ASPECT_SKEW) || has(actor, ASPECT_STRETCH);
    return turns ? "pivot" : words[actor->element->kind];
}

static void write_element(struct writer *writer, const struct element *element, int depth,
                          struct period shown)
{
    struct importer *importer = writer->importer;
    struct buffer *script = &writer->objects;
    struct actor actor = {element, element->label.text, .shown = shown_period(element, shown)};
    if (depth > ANCESTORS_MAX)
        importer_fail(importer,
                      "has more than the limit of %d moving parts in each other, at \"%s\"",
                      ANCESTORS_MAX, actor.name);
    if (script->size > SCRIPT_MAX)
        importer_fail(importer, "comes to a script larger than the limit of 16 MiB");
    animate(importer, &actor, &writer->sections);
    if (importer->failed)
        return;
    int margin = writer->margin + depth * INDENT;
    struct buffer lines = starting_lines(writer, &actor);
    buffer_printf(script, "\n%*sobj \"%s\" %s {", margin, "", actor.name, kind_word(&actor));
    put_flowing(script, margin + INDENT, buffer_text(&lines));
    EACH (mode, actor.modes)
        buffer_printf(script, "\n%*s%s", margin + INDENT, "", *mode);
    EACH (child, element->children)
        write_element(writer, *child, depth + 1, actor.shown);
    buffer_printf(script, "\n%*s}", margin, "");
}

/* Rank by rank, so that a layer has the first claim to its name. */
static void name_elements(struct writer *writer, struct element *element, enum name_rank rank)
{
    if (element->label.rank == rank)
        element->label.text = give_name(writer->arena, &writer->object_names, element->label.text);
    EACH (child, element->children)
        name_elements(writer, *child, rank);
}

static void add_section(struct writer *writer, const char *name, double from, double to)
{
    double duration = writer->importer->duration;
    from = held_within(from, 0, duration);
    *APPEND(writer->arena, writer->sections.list) =
        (struct section){give_name(writer->arena, &writer->action_names, name),
                         {(uint32_t)from, (uint32_t)held_within(to, from, duration)},
                         {.arena = writer->arena},
                         false};
}

static void list_sections(struct writer *writer)
{
    struct importer *importer = writer->importer;
    const json_t *markers = json_object_get(importer->root, "markers");
    add_section(writer, "play", 0, importer->duration);
    give_name(writer->arena, &writer->action_names, "loop");
    if (json_array_size(markers) > MARKERS_MAX)
        importer_fail(importer, "has more than the limit of %d markers", MARKERS_MAX);
    for (size_t i = 0; i < json_array_size(markers) && !importer->failed; i++) {
        const json_t *marker = json_array_get(markers, i);
        const char *name = lottie_quotable(writer->arena, lottie_text(marker, "cm"));
        double frame = lottie_field(marker, "tm", 0);
        add_section(writer, *name ? name : "marker", tick_of_frame(importer, frame),
                    tick_of_frame(importer, frame + lottie_field(marker, "dr", 0)));
    }
}

static void write_action(struct writer *writer, struct buffer *script, const char *head,
                         const struct section *section)
{
    buffer_printf(script, "\n%*saction %s\n", writer->margin, "", head);
    for (const char *line = buffer_text(&section->tracks); *line && script->size <= SCRIPT_MAX;) {
        size_t size = strcspn(line, "\n") + 1;
        buffer_printf(script, "%*s", writer->margin + INDENT, "");
        buffer_add(script, line, size);
        line += size;
    }
    buffer_printf(script, "%*sactend\n", writer->margin, "");
}

static void write_actions(struct writer *writer, struct buffer *script, const char *root)
{
    EACH (section, writer->sections.list) {
        if (!section->is_filled)
            buffer_printf(&section->tracks, "track \"%s\"  wait %u  trend\n", root,
                          (unsigned)(section->period.to - section->period.from));
        write_action(writer, script, arena_printf(writer->arena, "\"%s\"", section->name), section);
        if (section == writer->sections.list.at)
            write_action(writer, script, "\"loop\" loop", section);
    }
}

/* A picture is stored no larger than it is shown. */
static void write_textures(struct writer *writer, struct buffer *script)
{
    for (size_t i = 0; i < writer->asset_count; i++) {
        const struct image *image = &writer->images[i];
        if (!image->name)
            continue;
        double width = lottie_field(image->asset, "w", 1),
               height = lottie_field(image->asset, "h", 1);
        double share = fmin(image->enlargement, MORF_IMAGE_MAX / fmax(width, height));
        buffer_printf(script, "%*stexture \"%s\" \"%s\"", writer->margin, "", image->name,
                      importer_image(writer->importer, i));
        if (share < 1)
            buffer_printf(script, " size %.0f %.0f",
                          held_within(round(width * share), 1, MORF_IMAGE_MAX),
                          held_within(round(height * share), 1, MORF_IMAGE_MAX));
        buffer_puts(script, "\n");
    }
}

void write_scene(struct importer *importer, struct element *root, struct buffer *script)
{
    struct writer writer = {.importer = importer,
                            .arena = importer->arena,
                            .objects = {.arena = importer->arena},
                            .margin = importer->request->component ? INDENT : 0};
    writer.asset_count = json_array_size(json_object_get(importer->root, "assets"));
    writer.images = NEW(importer->arena, struct image, writer.asset_count);
    list_sections(&writer);
    for (int rank = NAMED_FOR_LAYER; rank >= NAMED_FOR_PART; rank--)
        name_elements(&writer, root, (enum name_rank)rank);
    if (writer.object_names.uses.count > OBJECTS_MAX)
        importer_fail(importer, "comes to more objects than a script can have");
    write_element(&writer, root, 0, (struct period){0, importer->duration});
    if (importer->failed)
        return;
    write_textures(&writer, script);
    buffer_printf(script, "%s\n", buffer_text(&writer.objects) + !writer.texture_names.uses.count);
    write_actions(&writer, script, root->label.text);
    if (script->size > SCRIPT_MAX)
        importer_fail(importer, "comes to a script larger than the limit of 16 MiB");
}
