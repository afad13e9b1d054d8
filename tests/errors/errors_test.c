/* Each NAME.morf here must give exactly the diagnostics in NAME.txt. To accept new ones, run with
 * UPDATE=1 and read the diff. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/input.h"
#include "check/load.h"
#include "support/suite.h"

static void gives_its_diagnostics(void **state)
{
    const char *path = *state;
    struct arena arena = {0};
    char *said;
    size_t size;
    struct diag diag = {.arena = &arena, .stream = open_memstream(&said, &size)};
    bool loaded = load_script(&diag, path, (struct load_options){0}) != NULL;
    assert_int_equal(fclose(diag.stream), 0);
    assert_int_equal(loaded, strstr(said, ": error: ") == NULL);

    const char *text_path = arena_printf(&arena, "%.*stxt", (int)(strlen(path) - 4), path);
    FILE *update = getenv("UPDATE") ? fopen(text_path, "w") : NULL;
    if (update) {
        fputs(said, update);
        assert_int_equal(fclose(update), 0);
    }
    struct input_file wanted;
    diag.stream = stderr;
    assert_true(input_read(&diag, (struct location){0}, text_path, SIZE_MAX, &wanted));
    assert_string_equal(said, (const char *)wanted.bytes);
    free(said);
    arena_free(&arena);
}

int main(void)
{
    glob_t scripts;
    if (chdir("tests/errors") != 0 || glob("*.morf", 0, NULL, &scripts) != 0)
        return 1;
    struct CMUnitTest tests[scripts.gl_pathc];
    for (size_t i = 0; i < scripts.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){scripts.gl_pathv[i], gives_its_diagnostics,
                                       .initial_state = scripts.gl_pathv[i]};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&scripts);
    return failed;
}
