/* A program's string, stored and drawn. The first two bytes choose the buffer's size. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "morf_text.h"
#include "support/toy_font.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* By another decoder; -1 unless the string is valid, with no character longer than `longest`. */
static long count_characters(const char *string, size_t longest)
{
    long count = 0;
    for (; *string; count++) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)string, -1, &code);
        if (size < 0 || (size_t)size > longest)
            return -1;
        string += size;
    }
    return count;
}

static void draw(const char *string, size_t chars)
{
    static const morf_image image[] = {MORF_IMAGE_HEADER(1, 1, MORF_PSMCT16, 0, 0), 0, 0};
    static const morf_texture page = {image, NULL, 1, 1, 0, 0, 0};
    static const morf__font font[] = {
        TOY_FONT_HEADER(6, 9, 2, 4, 2),
        MORF__GLYPH(' ', MORF__KIND_SPACE, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0),
        MORF__GLYPH('-', MORF__KIND_HYPHEN, 0, 0, 0, 1, 1, 0, 0, 2, 0, 0),
        MORF__GLYPH('?', MORF__KIND_CLOSE, 0, 0, 0, 1, 1, 0, 0, 2, 1, 0),
        MORF__GLYPH('a', MORF__KIND_LETTER, 0, 0, 0, 1000, 1000, INT16_MIN, INT16_MAX, INT16_MAX, 1,
                    2),
        MORF__GLYPH(MORF__CODE_ELLIPSIS, MORF__KIND_CLOSE, 0, 0, 0, 1, 1, 0, 0, 5, 0, 0),
        MORF__GLYPH(0x1F600, MORF__KIND_WIDE, 0, 0, 0, 1, 1, 0, 0, INT16_MIN, 0, 0),
        MORF__BYTES32(0),
        MORF__BYTES16(0),
        MORF__BYTES16(INT16_MAX),
    };
    morf_prim *prims = malloc((chars + 1) * sizeof *prims);
    morf_pen pen;
    morf__pen_start(&pen, prims, 0, 1);
    require(morf__pen_pass(&pen) && morf__visit(&pen, 0, 0, 0, 0));
    morf__text text = {morf__lay_plain, string, font, &page, .align = chars % 3};
    morf__put_text(&pen, &text, MORF_SCALE_ONE * 3);
    require(pen.next <= prims + chars);

    pen.next = prims;
    text.layout = morf__lay_wrapped;
    text.width = (int32_t)(chars % 29);
    text.lines = chars % 5;
    morf__put_text(&pen, &text, MORF_SCALE_ONE);
    require(pen.next <= prims + chars + 1);
    free(prims);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    size_t chars = data[0], char_size = data[1] % 4 + 1;
    char *given = strndup((const char *)data + 2, size - 2);
    char *stored = calloc(chars * char_size + 1, 1);
    bool changed = false, fits = morf__text_store(stored, chars, char_size, given, &changed);

    long kept = count_characters(stored, char_size), all = count_characters(given, char_size);
    require(kept >= 0 && (fits ? kept <= (long)chars : kept == (long)chars));
    if (all >= 0 && !strstr(given, "\r\n"))
        require(fits == (kept == all) && strncmp(given, stored, strlen(stored)) == 0);
    draw(stored, chars);
    if (size <= 4096)
        draw(given, strlen(given));

    static const morf__composition table[] = {{'e', 0x301, 0xE9}, {0x2126, 0, 0x3A9}};
    fits = morf__text_store_composed(stored, chars, char_size, given, &changed, table, 2);
    kept = count_characters(stored, char_size);
    require(kept >= 0 && (fits ? kept <= (long)chars : kept == (long)chars));
    free(stored);
    free(given);
    return 0;
}
