/* tour SCRIPT NAME [CONSTANT=VALUE...]: prints the script's test "tour" as a C function, NAME_tour,
 * which makes the calls that a game would. A device that runs it shows what `morf render --test
 * tour` does. */
#include <stdio.h>
#include <string.h>

#include "check/load.h"

/* `pointer` is where it was last pressed. */
static bool print_cue(const char *name, const struct cue *cue, int pointer[2])
{
    static const char *const calls[CUE_FIRST_EXPECT] = {
        [CUE_PLAY] = "play",      [CUE_REQUEST] = "request", [CUE_STOP] = "stop",
        [CUE_SEEK] = "seek",      [CUE_INPUT] = "set_input", [CUE_REQUEST_CLIP] = "request_clip",
        [CUE_CLIP] = "force_clip"};
    if (cue->kind >= CUE_FIRST_EXPECT)
        return true;
    for (int axis = 0; axis < 2 && cue->kind == CUE_PRESS; axis++)
        pointer[axis] = (int)cue->numbers[axis];
    if (cue->kind == CUE_PRESS || cue->kind == CUE_RELEASE)
        printf("    %s_pointer(layout, %d, %d, %s);\n", name, pointer[0], pointer[1],
               cue->kind == CUE_PRESS ? "true" : "false");
    else if (cue->kind == CUE_WAIT)
        printf("    wait(%d);\n", cue->value);
    else if (cue->kind == CUE_PLAY || cue->kind == CUE_REQUEST || cue->kind == CUE_STOP)
        printf("    %s_%s(layout, %zu);\n", name, calls[cue->kind], cue->target);
    else if (calls[cue->kind])
        printf("    %s_%s(layout, %zu, %d);\n", name, calls[cue->kind], cue->target, cue->value);
    else
        return false;
    return true;
}

static void print_tour(struct diag *diag, const struct script *script, const char *name)
{
    EACH (test, script->tests) {
        if (strcmp(test->name, "tour") != 0)
            continue;
        printf("#include \"%s.h\"\n\n", name);
        printf("static void %s_tour(%s_layout *layout, void (*wait)(morf_ticks))\n{\n", name, name);
        int pointer[2] = {0, 0};
        EACH (cue, test->cues)
            if (!print_cue(name, cue, pointer))
                diag_error(diag, cue->at, "a tour on a device cannot give this cue");
        printf("}\n");
        return;
    }
    diag_error(diag, (struct location){0}, "%s has no test \"tour\"", name);
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("usage: tour SCRIPT NAME [CONSTANT=VALUE...]\n", stderr);
        return 2;
    }
    struct arena arena = {0};
    struct diag diag = {.arena = &arena, .stream = stderr};
    const struct load_options options = {.definitions = (const char *const *)words + 3,
                                         .definition_count = (size_t)count - 3};
    const struct script *script = load_script(&diag, words[1], options);
    if (script)
        print_tour(&diag, script, words[2]);
    arena_free(&arena);
    return diag.errors != 0 || fflush(stdout) != 0;
}
