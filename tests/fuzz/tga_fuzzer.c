/* A TGA file, as a BMFont's page. */
#include <stdlib.h>

#include "art/tga_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct picture picture = {0};
    bool is_read = !tga_file_read(&arena, (struct input_file){"f.tga", data, size}, &picture);
    if (is_read != (picture_area(&picture) > 0))
        abort();
    arena_free(&arena);
    return 0;
}
