#include "parse/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* Converts up to the end or the first fault, and says whether it reached the end. */
static bool convert(iconv_t converter, struct input_file file, struct buffer *text)
{
    char *from = (char *)file.bytes;
    size_t left = file.size;
    for (;;) {
        char piece[BUFSIZ], *to = piece;
        size_t room = sizeof piece;
        /* Some converters hold a letter back until they are told that no accent follows. */
        bool flushing = left == 0;
        bool failed = iconv(converter, flushing ? NULL : &from, &left, &to, &room) == (size_t)-1 &&
                      errno != E2BIG;
        buffer_add(text, piece, sizeof piece - room);
        if (failed || flushing)
            return !failed;
    }
}

/* iconv reads Shift_JIS to the letter, with a yen sign where the backslash was. Whoever wrote that
 * byte in a path or an escape meant a backslash, as Windows and browsers take it. */
static void restore_backslashes(iconv_t converter, struct buffer *text)
{
    static const char yen[] = "\xC2\xA5";
    struct buffer backslash = {.arena = text->arena};
    if (!convert(converter, (struct input_file){.bytes = (const uint8_t *)"\\", .size = 1},
                 &backslash) ||
        strcmp(buffer_text(&backslash), yen) != 0)
        return;
    struct buffer mended = {.arena = text->arena};
    const char *from = buffer_text(text), *end = from + text->size;
    for (const char *at; (at = strstr(from, yen)) != NULL; from = at + strlen(yen)) {
        buffer_add(&mended, from, (size_t)(at - from));
        buffer_puts(&mended, "\\");
    }
    buffer_add(&mended, from, (size_t)(end - from));
    *text = mended;
}

/* The number of bytes before the first that is zero or not UTF-8. */
static size_t valid_size(const struct source *source)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)source->text;
    size_t at = 0;
    while (bytes[at]) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, -1, &code);
        if (size < 0)
            break;
        at += (size_t)size;
    }
    return at;
}

static struct location locate(const struct source *source, const struct expansion *via,
                              size_t offset)
{
    struct location at = {source, via, 1, (uint32_t)offset, 1};
    for (const char *letter = source->text; letter < source->text + offset; letter++)
        at.line += *letter == '\n' || (*letter == '\r' && letter[1] != '\n');
    return at;
}

bool decode_source(struct diag *diag, struct input_file file, const char *encoding,
                   const struct expansion *via, struct source *source)
{
    bool converted = true;
    source->text = (const char *)file.bytes;
    source->size = file.size;
    if (encoding) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter == -1) {
            diag_error(diag, (struct location){0},
                       "--encoding: iconv has no encoding \"%s\"; `iconv -l` lists them", encoding);
            return false;
        }
        struct buffer text = {.arena = diag->arena};
        converted = convert(converter, file, &text);
        restore_backslashes(converter, &text);
        iconv_close(converter);
        source->text = buffer_text(&text);
        source->size = text.size;
    }
    if (strncmp(source->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        source->text += strlen(BYTE_ORDER_MARK);
        source->size -= strlen(BYTE_ORDER_MARK);
    }

    size_t valid = valid_size(source);
    if (converted && valid == source->size)
        return true;
    struct location at = locate(source, via, valid);
    if (valid < source->size && !source->text[valid])
        diag_error(diag, at, "a script holds no zero byte; UTF-16 text needs --encoding UTF-16");
    else if (encoding)
        diag_error(diag, at, "the text here is not valid %s, which --encoding names", encoding);
    else
        diag_error(diag, at,
                   "the text here is not valid UTF-8; save the file as UTF-8, or name its encoding "
                   "with --encoding (EUC-JP, CP932, CP1252, UTF-16, ...)");
    return false;
}
