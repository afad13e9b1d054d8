/* A Lottie file or archive. It is refused with a message, or becomes script. That script may pass a
 * limit of the language, or hold a damaged image; any other error in it is the importer's. */
#include <stdlib.h>
#include <string.h>

#include "support/loading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *state;
    if (studio_open(&state))
        abort();
    struct studio *studio = state;
    const char *path = studio_write(studio, "a.json", data, size);
    bool is_loaded = load_script(&studio->diag, path, (struct load_options){.is_lenient = true});
    fflush(studio->diag.stream);
    const char *error = is_loaded ? NULL : strstr(studio->said, "error: ");
    if (is_loaded != !studio->diag.errors ||
        (error && strstr(studio->said, "(imported)") && !strstr(error, "limit") &&
         !strstr(error, "\"data:"))) {
        fputs(studio->said, stderr);
        abort();
    }
    return studio_close(&state);
}
