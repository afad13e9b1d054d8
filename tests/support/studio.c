#include "support/studio.h"

#include <ftw.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "support/suite.h"

int studio_open(void **state)
{
    struct studio *studio = *state = calloc(1, sizeof *studio);
    studio->diag.arena = &studio->arena;
    studio->diag.stream = open_memstream(&studio->said, &studio->said_size);
    studio->folder = mkdtemp(arena_printf(&studio->arena, "%s/studio-XXXXXX", BUILD_DIR));
    return !studio->folder || !studio->diag.stream;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int studio_close(void **state)
{
    struct studio *studio = *state;
    int failed =
        fclose(studio->diag.stream) | nftw(studio->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    arena_free(&studio->arena);
    free(studio->said);
    free(studio);
    return failed;
}

void need_shared_data(void)
{
    if (access(SHARED_DATA, R_OK) == 0)
        return;
    print_message("%s is not there, so this check does not run\n", SHARED_DATA);
    skip();
}

const char *studio_path(struct studio *studio, const char *name)
{
    return arena_printf(&studio->arena, "%s/%s", studio->folder, name);
}

const char *studio_write(struct studio *studio, const char *name, const void *bytes, size_t size)
{
    const char *path = studio_path(studio, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *studio_write_text(struct studio *studio, const char *name, const char *text)
{
    return studio_write(studio, name, text, strlen(text));
}

static morf_color *with_file_alpha(struct studio *studio, const morf_color *colors, size_t count)
{
    morf_color *copy = (morf_color *)arena_copy(&studio->arena, colors, count * sizeof *colors);
    for (size_t i = 0; i < count; i++)
        copy[i].a = (uint8_t)(copy[i].a * 255 / OPAQUE_ALPHA);
    return copy;
}

const char *studio_write_png(struct studio *studio, const char *name, struct picture picture)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture.width,
        .height = picture.height,
        .format = picture.indices ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
        .colormap_entries = picture.palette_count,
    };
    const void *pixels = with_file_alpha(studio, picture.pixels, picture_area(&picture));
    const char *path = studio_path(studio, name);
    assert_true(
        png_image_write_to_file(&image, path, 0, picture.indices ? picture.indices : pixels, 0,
                                with_file_alpha(studio, picture.palette, picture.palette_count)));
    return path;
}

struct input_file studio_read(struct studio *studio, const char *path)
{
    struct input_file file;
    assert_true(input_read(&studio->diag, (struct location){0}, path, MAX_ART_FILE_SIZE, &file));
    return file;
}

const char *studio_replace(struct studio *studio, const char *text, const char *old,
                           const char *with)
{
    struct buffer result = {.arena = &studio->arena};
    assert_non_null(strstr(text, old));
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        buffer_printf(&result, "%.*s%s", (int)(found - text), text, with);
    buffer_puts(&result, text);
    return buffer_text(&result);
}

static const char *take_news(struct studio *studio)
{
    assert_int_equal(fflush(studio->diag.stream), 0);
    const char *news = studio->said + studio->heard;
    studio->heard = studio->said_size;
    studio->diag.errors = studio->diag.errors_shown = 0;
    return news;
}

void assert_said(struct studio *studio, const char *words)
{
    const char *news = take_news(studio);
    if (!strstr(news, words))
        fail_msg("wanted: %s\ngot: %s", words, news);
}

void assert_silent(struct studio *studio)
{
    const char *news = take_news(studio);
    assert_string_equal(news, "");
}

struct picture studio_sketch(struct studio *studio, const morf_color *palette, uint32_t count,
                             const char *rows)
{
    uint32_t width = (uint32_t)strcspn(rows, " ");
    struct picture picture =
        picture_new(&studio->arena, width, (uint32_t)(strlen(rows) + 1) / (width + 1));
    picture.indices = NEW(&studio->arena, uint8_t, picture_area(&picture));
    picture.palette = (morf_color *)arena_copy(&studio->arena, palette, count * sizeof *palette);
    picture.palette_count = count;
    for (size_t i = 0; i < picture_area(&picture); i++) {
        picture.indices[i] = (uint8_t)(rows[i + i / width] - '0');
        picture.pixels[i] = palette[picture.indices[i]];
    }
    return picture;
}

struct picture studio_write_page(struct studio *studio)
{
    static const morf_color inks[] = {{0, 0, 0, 0}, {255, 0, 0, 128}, {0, 255, 0, 64}};
    struct picture page = studio_sketch(studio, inks, 3, "11122100 10122010 11120010 10100001");
    studio_write_png(studio, "page one.png", page);
    return page;
}

struct texture *studio_add(struct studio *studio, struct picture picture)
{
    struct texture texture = {
        .name = arena_printf(&studio->arena, "t%zu", studio->art.textures.count),
        .picture = picture,
    };
    size_t index = texture_add(&studio->diag, &studio->art, texture, "studio");
    return &studio->art.textures.at[index];
}

morf_texture packed_texture(const struct art *art, size_t index)
{
    const struct texture *texture = &art->textures.at[index];
    const void *palette = texture->palette == NONE ? NULL : art->pieces.at[texture->palette].bytes;
    return (morf_texture){art->pieces.at[texture->image].bytes,
                          palette,
                          (uint16_t)texture->picture.width,
                          (uint16_t)texture->picture.height,
                          (uint16_t)texture->left,
                          (uint16_t)texture->top,
                          (uint16_t)index};
}

morf_color texel_at(const morf_texture *texture, unsigned x, unsigned y)
{
    const morf_image *image = texture->image;
    x -= texture->left;
    y -= texture->top;
    if (x >= morf_image_width(image) || y >= morf_image_height(image))
        return (morf_color){0};
    unsigned format = morf_image_format(image);
    const uint8_t *at =
        morf_image_texels(image) + y * morf_image_stride(image) + x * morf_format_bits(format) / 8;
    if (texture->palette)
        return texture->palette[format == MORF_PSMT8 ? *at : *at >> x % 2 * 4 & 15];
    if (format == MORF_PSMCT32)
        return (morf_color){at[0], at[1], at[2], at[3]};
    unsigned bits = at[0] | at[1] << 8;
    return (morf_color){(uint8_t)(bits << 3), (uint8_t)(bits >> 5 << 3), (uint8_t)(bits >> 10 << 3),
                        morf_image_alpha(image, bits >> 15)};
}

void assert_stored_exactly(const struct art *art, size_t index)
{
    morf_texture stored = packed_texture(art, index);
    const morf_color *pixel = art->textures.at[index].picture.pixels;
    for (unsigned y = 0; y < stored.height; y++) {
        for (unsigned x = 0; x < stored.width; x++, pixel++) {
            morf_color texel = texel_at(&stored, x, y);
            assert_int_equal(texel.a, pixel->a);
            if (texel.a)
                assert_memory_equal(&texel, pixel, sizeof texel);
        }
    }
}

void studio_check_packing(struct studio *studio)
{
    for (size_t i = 0; i < studio->art.textures.count; i++) {
        studio->art.textures.at[i].trimmable = true;
        studio->art.textures.at[i].linear = i % 2;
    }
    assert_true(art_pack(&studio->diag, &studio->art, 0));
    for (size_t i = 0; i < studio->art.textures.count; i++)
        assert_stored_exactly(&studio->art, i);
}
