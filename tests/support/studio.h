/* A scratch folder, an arena and captured diagnostics, for tests of the art importers. */
#ifndef TESTS_SUPPORT_STUDIO_H
#define TESTS_SUPPORT_STUDIO_H

#include "art/import.h"
#include "art/picture.h"

#define SHARED_DATA "../shared/data/"

struct studio {
    struct arena arena;
    struct diag diag;
    struct art art;
    const char *folder;
    char *said;
    size_t said_size, heard;
};

/* cmocka fixtures; the state is a struct studio. */
int studio_open(void **state);
int studio_close(void **state);
#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_open, studio_close)

/* Skips the test, and says so, if other people's sample files are not beside the repository. */
void need_shared_data(void);

/* These give the path in the scratch folder. A picture is saved with its indices if it has them. */
const char *studio_path(struct studio *studio, const char *name);
const char *studio_write(struct studio *studio, const char *name, const void *bytes, size_t size);
const char *studio_write_text(struct studio *studio, const char *name, const char *text);
const char *studio_write_png(struct studio *studio, const char *name, struct picture picture);

struct input_file studio_read(struct studio *studio, const char *path);

/* A copy of the text with every `old` replaced; there must be one. */
const char *studio_replace(struct studio *studio, const char *text, const char *old,
                           const char *with);

/* Check the diagnostics since the last check. */
void assert_said(struct studio *studio, const char *words);
void assert_silent(struct studio *studio);

/* An indexed picture, from rows of digits with spaces between them. */
struct picture studio_sketch(struct studio *studio, const morf_color *palette, uint32_t count,
                             const char *rows);

/* Saves and gives the 8x4 picture that the sample fonts and sheets in tests/fuzz name. */
struct picture studio_write_page(struct studio *studio);

struct texture *studio_add(struct studio *studio, struct picture picture);

/* A texture as art_pack stored it, and its colour at a place; trimmed borders are clear. */
morf_texture packed_texture(const struct art *art, size_t index);
morf_color texel_at(const morf_texture *texture, unsigned x, unsigned y);

/* Every alpha is the picture's, and so is every colour that can be seen. */
void assert_stored_exactly(const struct art *art, size_t index);

/* Packs the studio's art, as cels and half of it for the linear filter, and checks it so. */
void studio_check_packing(struct studio *studio);

#endif
