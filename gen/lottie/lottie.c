#include "lottie/lottie.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/observer.h"
#include "lottie/scene.h"
#include "morf_base.h"

enum { DURATION_MAX = 3600 * MORF_TICKS_PER_SECOND, SIDE_MAX = 16383 };

bool is_lottie_path(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (strcasecmp(ending, ".json") == 0 || strcasecmp(ending, ".lottie") == 0);
}

const char *lottie_stem(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    name = lottie_quotable(arena, dot ? arena_copy(arena, name, (size_t)(dot - name)) : name);
    return *name ? name : "animation";
}

static bool read_header(struct importer *importer)
{
    const json_t *root = importer->root;
    if (!json_is_array(json_object_get(root, "layers")))
        importer_fail(importer, "is not a Lottie animation: it has no \"layers\"");
    if (!(lottie_field(root, "w", 0) >= 1 && lottie_field(root, "h", 0) >= 1))
        importer_fail(importer, "has no size: its \"w\" and \"h\" must be 1 or more");
    importer->is_old = strtod(lottie_text(root, "v"), NULL) < 5;
    importer->rate = lottie_field(root, "fr", 0);
    importer->first = lottie_field(root, "ip", 0);
    if (importer->rate < 1e-3)
        importer_fail(importer, "has no frame rate: its \"fr\" must be above 0");
    double last = lottie_field(root, "op", -HUGE_VAL);
    if (last < importer->first)
        importer_fail(importer, "has no out point, \"op\", after its in point");
    if (importer->failed)
        return false;
    double duration = fmax(tick_of_frame(importer, last), 1);
    if (duration > DURATION_MAX)
        importer_fail(importer, "is longer than the limit of one hour");
    else
        importer->duration = (uint32_t)duration;
    return !importer->failed;
}

/* The root has the size that was asked for. In it, a window has the animation's own rectangle. */
static struct element *build_scene(struct importer *importer)
{
    const struct lottie_request *request = importer->request;
    struct xy own = {lottie_field(importer->root, "w", 0), lottie_field(importer->root, "h", 0)};
    double share = fmin(1, (request->component ? SIDE_MAX : MORF_SCREEN_MAX) / fmax(own.x, own.y));
    importer->width = request->width > 0 ? request->width : own.x * share;
    importer->height = request->height > 0 ? request->height : own.y * share;
    share = fmin(importer->width / own.x, importer->height / own.y);

    struct site site = {
        .matrix = matrix_scale(share, share), .zoom = 1, .label = {.text = "animation"}};
    struct element *root = enter_group(importer, &site);
    root->aspects[ASPECT_SIZE] = CONSTANT(importer, importer->width, importer->height);
    site.label.text = "frame";
    struct element *frame = site.parent = add_element(importer, &site, ELEMENT_WINDOW);
    frame->aspects[ASPECT_AT] = CONSTANT(importer, (importer->width - own.x * share) / 2,
                                         (importer->height - own.y * share) / 2);
    frame->aspects[ASPECT_SIZE] = CONSTANT(importer, own.x * share, own.y * share);

    struct clock *clock = NEW(importer->arena, struct clock, 1);
    *clock =
        (struct clock){importer, importer->first, importer->rate / MORF_TICKS_PER_SECOND, NULL, 0};
    build_layers(clock, site, json_object_get(importer->root, "layers"));
    if (importer->failed)
        return NULL;
    prune_scene(frame);
    simplify_clips(importer, frame);
    tidy_scene(importer, frame);
    return importer->failed ? NULL : root;
}

static void write_script(struct importer *importer, struct element *root, struct buffer *script)
{
    const char *component = importer->request->component;
    if (component)
        buffer_printf(script, "component \"%s\"\n", lottie_quotable(importer->arena, component));
    else
        buffer_printf(script, "screen %.0f %.0f\n\n", fmax(round(importer->width), 1),
                      fmax(round(importer->height), 1));
    write_scene(importer, root, script);
    buffer_puts(script, component ? "endcomponent\n" : "");
}

static const char *lottie_convert(struct diag *diag, const struct lottie_request *request,
                                  struct input_file file)
{
    struct arena arena = {0};
    struct importer importer = {.diag = diag,
                                .arena = &arena,
                                .request = request,
                                .swaps_used = NEW(&arena, bool, request->swaps.count)};
    struct buffer script = {.arena = diag->arena};
    if (importer_open(&importer, file) && read_header(&importer) && importer_survey(&importer)) {
        struct element *root = build_scene(&importer);
        if (root)
            write_script(&importer, root, &script);
    }
    for (size_t i = 0; i < request->swaps.count && !importer.failed; i++) {
        if (!importer.swaps_used[i])
            diag_warning(diag, request->swaps.at[i].at,
                         "this `swap` has no effect, since nothing in \"%s\" has that colour",
                         request->path);
    }
    importer_close(&importer);
    arena_free(&arena);
    return importer.failed ? NULL : buffer_text(&script);
}

/* An editor checks at every key, and the same request for the same bytes gives the same text. */
static const char *convert_once(struct diag *diag, struct memo *memo,
                                const struct lottie_request *request, struct input_file file)
{
    struct buffer key = {.arena = diag->arena};
    buffer_printf(&key, "%s %jx %d %a %a %d", request->path,
                  (uintmax_t)hash_bytes(file.bytes, file.size), !request->component, request->width,
                  request->height, request->is_lenient);
    EACH (swap, request->swaps) {
        for (int i = 0; i < 4; i++)
            buffer_printf(&key, " %a %a", swap->from[i], swap->to[i]);
    }
    const char *text = memo_find(memo, buffer_text(&key));
    if (!text && (text = lottie_convert(diag, request, file)))
        memo_keep(memo, buffer_text(&key), text, strlen(text));
    return text;
}

const char *lottie_script(struct diag *diag, const struct lottie_request *request)
{
    struct input_file file;
    if (!input_read(diag, request->at, request->path, LOTTIE_FILE_MAX, &file))
        return NULL;
    struct memo *memo = quick_memo(diag);
    return memo ? convert_once(diag, memo, request, file) : lottie_convert(diag, request, file);
}
