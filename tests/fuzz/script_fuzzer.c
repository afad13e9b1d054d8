/* A script, beside sample art and a file to include. It is refused with a message, or becomes C. */
#include <stdlib.h>
#include <string.h>

#include "emit/emit.h"
#include "support/loading.h"

static void *state;

static void clean_up(void)
{
    studio_close(&state);
}

static struct studio *shared_studio(void)
{
    if (state)
        return state;
    if (studio_open(&state) || atexit(clean_up))
        abort();
    write_sample_art(state);
    studio_write_text(state, "part.morf", "const gap 8 obj \"included\" empty");
    studio_write_text(state, "sheet.json",
                      "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2}, "
                      "\"duration\": 50}], \"meta\": {\"image\": \"b.png\"}}");
    return state;
}

/* Keeps paths in the scratch folder: a slash may only open or close a comment, or follow a digit.
 */
static bool may_leave_folder(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, "/\\")); at++) {
        const char *before = at > text ? at - 1 : " ";
        bool is_comment = *at == '/' && (at[1] == '*' || (*before == '*' && at[1] == ' '));
        if (!is_comment && (*before < '0' || *before > '9'))
            return true;
    }
    return strstr(text, "..") != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *path;
    struct studio *studio = shared_studio();
    path = path ? path : studio_path(studio, "main.morf");
    struct arena arena = {0};
    struct diag diag = {.arena = &arena};
    if (!may_leave_folder(arena_copy(&arena, data, size))) {
        FILE *file = fopen(path, "wb");
        if (!file || fwrite(data, 1, size, file) != size || fclose(file))
            abort();
        const struct script *script = load_script(&diag, path, (struct load_options){0});
        struct emit_options options = {.name = "layout",
                                       .art = (enum art_storage)(size % (ART_IN_PROBE + 1))};
        struct emitted emitted = {0};
        bool compiled = script && emit_script(&diag, script, options, &emitted);
        if (compiled != (diag.errors == 0) || (compiled && !emitted.source.size))
            abort();
    }
    arena_free(&arena);
    return 0;
}
