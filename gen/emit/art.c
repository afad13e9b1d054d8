#include "emit/art.h"

#include <math.h>
#include <stdio.h>

#include "emit/names.h"
#include "emit/slots.h"

const char *textures_table(const struct emitter *e)
{
    return e->art == ART_IN_BANK ? "self->art->textures" : TEXT(e, "%s_textures", e->prefix);
}

const char *piece_symbol(const struct emitter *e, const struct piece *piece)
{
    return private_symbol(e, piece->is_palette ? "palette" : "image",
                          e->script->art.textures.at[piece->texture].key);
}

/* A row starts a line, so that a change to a picture shows as one in a diff. */
static void put_texels(struct buffer *code, const morf_image *image)
{
    enum { PER_LINE = 24 };
    size_t stride = morf_image_stride(image);
    const uint8_t *byte = morf_image_texels(image);
    for (unsigned row = 0; row < morf_image_height(image); row++) {
        for (size_t done = 0; done < stride;) {
            char line[PER_LINE * sizeof "255,"], *end = line;
            for (int i = 0; i < PER_LINE && done < stride; i++, done++)
                end += sprintf(end, "%u,", *byte++);
            put(code, "    %s", line);
        }
    }
}

static void put_colors(struct buffer *code, const char *macro, const uint8_t *bytes, size_t count)
{
    enum { PER_LINE = 2 };
    for (size_t i = 0; i < count; i++, bytes += sizeof(morf_color)) {
        const bool ends_line = i % PER_LINE == PER_LINE - 1 || i + 1 == count;
        buffer_printf(code, *macro ? "%s(%u, %u, %u, %u),%c" : "%s%u, %u, %u, %u,%c", macro,
                      bytes[0], bytes[1], bytes[2], bytes[3], ends_line ? '\n' : ' ');
    }
}

static void put_header_and_texels(struct buffer *code, const morf_image *image)
{
    static const char *const formats[] = {[MORF_PSMCT32] = "MORF_PSMCT32",
                                          [MORF_PSMCT16] = "MORF_PSMCT16",
                                          [MORF_PSMT8] = "MORF_PSMT8",
                                          [MORF_PSMT4] = "MORF_PSMT4"};
    const char *fields =
        arena_printf(code->arena, "%u, %u, %s, %u, %u", morf_image_width(image),
                     morf_image_height(image), formats[morf_image_format(image)],
                     morf_image_alpha(image, false), morf_image_alpha(image, true));
    if (morf__hires_density(image))
        put(code, "MORF__HIRES_HEADER(%s, %u),", fields, morf__hires_density(image));
    else
        put(code, "MORF_IMAGE_HEADER(%s),", fields);
    put_texels(code, image);
}

static void put_image(const struct emitter *e, struct buffer *code, const struct piece *piece)
{
    const morf_image *image = piece->bytes;
    put(code, "static const morf_image %s[] = {", piece_symbol(e, piece));
    for (size_t i = 0; i <= piece->later_panes; i++, image += morf__image_size(image)) {
        put_header_and_texels(code, image);
        if (!morf__hires_density(image))
            continue;
        const morf_image *hires = morf__hires_of(image);
        put(code, "/* The same, %u times finer. */", morf__hires_density(image));
        put_header_and_texels(code, hires);
        put_colors(code, "", (const uint8_t *)morf__hires_palette(hires),
                   morf_format_colors(morf_image_format(hires)));
    }
    put(code, "};\n");
}

static void put_palette(const struct emitter *e, struct buffer *code, const struct piece *piece)
{
    size_t count = piece->size / sizeof(morf_color);
    put(code, "static const morf_color %s[%zu] = {", piece_symbol(e, piece), count);
    put_colors(code, "MORF__ENTRY", piece->bytes, count);
    put(code, "};\n");
}

static const char *texture_initializer(const struct emitter *e, size_t index)
{
    const struct art *art = &e->script->art;
    const struct texture *texture = &art->textures.at[index];
    struct buffer fields = new_code(e);
    buffer_printf(&fields, "{.image = %s", piece_symbol(e, &art->pieces.at[texture->image]));
    if (texture->palette != NONE)
        buffer_printf(&fields, ", .palette = %s",
                      piece_symbol(e, &art->pieces.at[texture->palette]));
    buffer_printf(&fields, ", .width = %u, .height = %u", texture->picture.width,
                  texture->picture.height);
    if (texture->left || texture->top)
        buffer_printf(&fields, ", .left = %u, .top = %u", texture->left, texture->top);
    buffer_printf(&fields, ", .id = %zu}", index);
    return buffer_text(&fields);
}

/* A sheet's cels stand alone, so that the linker can drop a flipbook that nothing uses. */
static void put_textures(const struct emitter *e, struct buffer *code, const bool *used)
{
    const struct art *art = &e->script->art;
    if (e->plan->textures.count) {
        put(code, "static const morf_texture %s[] = {", textures_table(e));
        EACH (texture, e->plan->textures)
            put(code, "%s,", texture_initializer(e, *texture));
        put(code, "};\n");
    }
    for (size_t i = 0; i < art->textures.count; i++) {
        if (used[i] && e->plan->texture_number[i] == NONE) {
            put(code, "static const morf_texture %s = %s;",
                private_symbol(e, "cel", art->textures.at[i].key), texture_initializer(e, i));
        }
    }
}

static const char *cel_texture(const struct emitter *e, size_t index)
{
    const struct texture *texture = &e->script->art.textures.at[index];
    if (e->plan->texture_number[index] == NONE)
        return private_symbol(e, "cel", texture->key);
    return TEXT(e, "%s[%s]", textures_table(e), public_constant(e, "TEXTURE", texture->key));
}

static const char *offset_literal(const struct emitter *e, double offset)
{
    return number_literal(e, (int32_t)lround(ldexp(offset, MORF_FIXED_BITS)), MORF_FIXED_BITS);
}

static void put_flipbook(const struct emitter *e, struct buffer *code, const struct flipbook *book)
{
    static const char *const endings[] = {"END", "LOOP", "STOP", "VANISH"};
    const char *cels = private_symbol(e, "cels", book->name),
               *clips = private_symbol(e, "clips", book->name);
    struct buffer rows = new_code(e);
    size_t first = 0;
    put(code, "\n/* flipbook %s */", comment_place(e, book->name, book->at));
    put(code, "static const morf__cel %s[] = {", cels);
    EACH (clip, book->clips) {
        put(code, "/* clip \"%s\" */", comment_text(e->arena, clip->name));
        EACH (cel, clip->cels) {
            put(code, "{.texture = &%s, .ticks = %u, .x = %s, .y = %s},",
                cel_texture(e, cel->texture), cel->ticks, offset_literal(e, cel->x),
                offset_literal(e, cel->y));
        }
        put(&rows,
            "[%s] = {.first = %zu, .count = %zu, .loop_from = %u, .loops = %u, "
            ".ending = MORF__ENDING_%s, .locked = %s},",
            clip_constant(e, book, (size_t)(clip - book->clips.at)), first, clip->cels.count,
            clip->loop_from, clip->loops, endings[clip->ending], clip->locked ? "true" : "false");
        first += clip->cels.count;
    }
    put(code, "};\nstatic const morf__clip_row %s[] = {\n%s};", clips, buffer_text(&rows));
    put(code,
        "static const morf__flipbook_table %s = {.book = {.storage = MORF__FLIPBOOK_IN_CODE}, "
        ".clip_count = %zu, .clips = %s, .cels = %s};",
        private_symbol(e, "flipbook", book->name), book->clips.count, clips, cels);
}

static const bool *find_used_textures(const struct emitter *e)
{
    bool *used = NEW(e->arena, bool, e->script->art.textures.count);
    EACH (texture, e->plan->textures)
        used[*texture] = true;
    EACH (book, e->script->art.flipbooks) {
        EACH (clip, book->clips) {
            EACH (cel, clip->cels)
                used[cel->texture] = true;
        }
    }
    return used;
}

void put_art(const struct emitter *e, struct buffer *code)
{
    const struct art *art = &e->script->art;
    if (e->art == ART_IN_BANK)
        return;
    EACH (piece, art->pieces) {
        if (e->art == ART_IN_PROBE && piece->is_palette)
            put(code, "static morf_color %s[%zu];", piece_symbol(e, piece),
                piece->size / sizeof(morf_color));
        else if (e->art == ART_IN_PROBE)
            put(code, "static morf_image %s[%zu];", piece_symbol(e, piece), piece->size);
        else if (piece->is_palette)
            put_palette(e, code, piece);
        else
            put_image(e, code, piece);
    }
    put_textures(e, code, find_used_textures(e));
    EACH (book, art->flipbooks)
        put_flipbook(e, code, book);
}
