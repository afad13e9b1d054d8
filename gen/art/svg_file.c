#include "art/svg_file.h"

#include <dlfcn.h>
#include <librsvg/rsvg.h>
#include <string.h>

/* librsvg brings in dozens of libraries. Linked, it would slow the start of every command, for
 * scripts with no SVG too. So it is loaded here. */
#define FUNCTIONS(X)                                                                               \
    X(rsvg_handle_new_from_data)                                                                   \
    X(rsvg_handle_set_dpi)                                                                         \
    X(rsvg_handle_set_stylesheet)                                                                  \
    X(rsvg_handle_get_intrinsic_size_in_pixels)                                                    \
    X(rsvg_handle_get_intrinsic_dimensions)                                                        \
    X(rsvg_handle_render_document)                                                                 \
    X(cairo_image_surface_create_for_data)                                                         \
    X(cairo_create)                                                                                \
    X(cairo_scale) X(cairo_destroy) X(cairo_surface_destroy) X(g_object_unref) X(g_error_free)
#define DECLARE(name) __typeof__(name) *(name);
#define LOAD(name) loaded = loaded && (*(void **)&svg->name = dlsym(library, #name));

enum { CSS_PIXELS_PER_INCH = 96 };

struct svg_file {
    FUNCTIONS(DECLARE)
    struct diag *diag;
    struct location at;
    const char *path;
    RsvgHandle *handle;
};

static bool load_library(struct svg_file *svg)
{
    void *library = dlopen(SVG_LIBRARY, RTLD_NOW);
    bool loaded = library;
    FUNCTIONS(LOAD)
    if (!loaded)
        diag_error(svg->diag, svg->at, "reading an SVG needs librsvg 2.52 or later: %s", dlerror());
    return loaded;
}

static void report(struct svg_file *svg, const char *what, GError *error)
{
    const char *message = error ? error->message : "";
    diag_error(svg->diag, svg->at, "\"%s\" %s: %.*s", svg->path, what, (int)strcspn(message, "\n"),
               message);
    if (error)
        svg->g_error_free(error);
}

/* librsvg passes over these in silence. */
static void warn_of_outside_needs(const struct svg_file *svg, const char *text)
{
    if (strstr(text, "<text"))
        diag_warning(
            svg->diag, svg->at,
            "\"%s\" has text, which is drawn with this machine's fonts; turn it into paths",
            svg->path);
    for (const char *tag = text; (tag = strchr(tag, '<')); tag++) {
        if (strncmp(tag, "<image", strlen("<image")) != 0 &&
            strncmp(tag, "<use", strlen("<use")) != 0)
            continue;
        const char *link = tag + 1, *end = link + strcspn(link, "<>");
        while (link < end && strncmp(link, "href=", strlen("href=")) != 0)
            link++;
        link += strlen("href=\"");
        if (link >= end || *link == '#' || strncmp(link, "data:", strlen("data:")) == 0)
            continue;
        diag_warning(svg->diag, svg->at, "\"%s\" links to \"%.*s\", which is left out; embed it",
                     svg->path, (int)strcspn(link, "\"'>"), link);
        return;
    }
}

struct svg_file *svg_file_open(struct diag *diag, struct location at, struct input_file file)
{
    static const char style[] = "svg:root:not([color]) { color: white }";
    struct svg_file *svg = NEW(diag->arena, struct svg_file, 1);
    *svg = (struct svg_file){.diag = diag, .at = at, .path = file.path};
    if (!load_library(svg))
        return NULL;
    /* With no base address, librsvg follows only `data:` links. */
    GError *error = NULL;
    svg->handle = svg->rsvg_handle_new_from_data(file.bytes, file.size, &error);
    if (!svg->handle) {
        report(svg, "is an SVG that cannot be read", error);
        return NULL;
    }
    svg->rsvg_handle_set_dpi(svg->handle, CSS_PIXELS_PER_INCH);
    svg->rsvg_handle_set_stylesheet(svg->handle, (const guint8 *)style, strlen(style), NULL);
    warn_of_outside_needs(svg, (const char *)file.bytes);
    return svg;
}

void svg_file_close(struct svg_file *svg)
{
    svg->g_object_unref(svg->handle);
}

bool svg_file_size(const struct svg_file *svg, double size[2])
{
    if (svg->rsvg_handle_get_intrinsic_size_in_pixels(svg->handle, &size[0], &size[1]))
        return size[0] > 0 && size[1] > 0;
    gboolean has_box;
    RsvgRectangle box = {0};
    svg->rsvg_handle_get_intrinsic_dimensions(svg->handle, NULL, NULL, NULL, NULL, &has_box, &box);
    size[0] = box.width;
    size[1] = box.height;
    return has_box && size[0] > 0 && size[1] > 0;
}

/* Cairo's pixels are words with the alpha on top, and multiplied into the rest. */
static void take_from_cairo(struct picture *picture)
{
    for (size_t i = 0; i < picture_area(picture); i++) {
        uint32_t word;
        memcpy(&word, &picture->pixels[i], sizeof word);
        uint32_t alpha = word >> 24;
        uint8_t rgb[3] = {0};
        for (int part = 0; part < 3 && alpha; part++)
            rgb[part] = (uint8_t)(((word >> (16 - 8 * part) & 255) * 255 + alpha / 2) / alpha);
        picture->pixels[i] = (morf_color){rgb[0], rgb[1], rgb[2], alpha_from_byte(alpha)};
    }
}

bool svg_file_draw(struct svg_file *svg, const struct rect *part, struct picture *picture)
{
    int width = (int)picture->width, height = (int)picture->height;
    cairo_surface_t *surface = svg->cairo_image_surface_create_for_data(
        (unsigned char *)picture->pixels, CAIRO_FORMAT_ARGB32, width, height,
        width * (int)sizeof(morf_color));
    cairo_t *cairo = svg->cairo_create(surface);
    RsvgRectangle viewport = {0, 0, width, height};
    double own[2];
    if (part && svg_file_size(svg, own)) {
        svg->cairo_scale(cairo, (double)width / part->width, (double)height / part->height);
        viewport = (RsvgRectangle){-(double)part->x, -(double)part->y, own[0], own[1]};
    }
    GError *error = NULL;
    bool drawn = svg->rsvg_handle_render_document(svg->handle, cairo, &viewport, &error);
    svg->cairo_destroy(cairo);
    svg->cairo_surface_destroy(surface);
    if (drawn)
        take_from_cairo(picture);
    else
        report(svg, "is an SVG that cannot be drawn", error);
    return drawn;
}
