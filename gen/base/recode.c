#include "base/recode.h"

#include <iconv.h>
#include <string.h>

bool has_utf16_mark(struct input_file file)
{
    return file.size >= 2 &&
           (memcmp(file.bytes, "\xFF\xFE", 2) == 0 || memcmp(file.bytes, "\xFE\xFF", 2) == 0);
}

bool recode(struct arena *arena, struct input_file *file, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t left = file->size, room = 4 * file->size;
    char *from = (char *)file->bytes, *text = NEW(arena, char, room + 1), *to = text;
    bool is_whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1 &&
                    iconv(converter, NULL, NULL, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (is_whole)
        *file = (struct input_file){file->path, (const uint8_t *)text, (size_t)(to - text)};
    return is_whole;
}
