#include "art/data_uri.h"

#include <b64/cdecode.h>
#include <b64/cencode.h>
#include <string.h>

#include "base/buffer.h"

static const char MARK[] = ";base64,";

bool is_data_uri(const char *text)
{
    return strncmp(text, "data:", strlen("data:")) == 0 && strstr(text, MARK);
}

struct input_file data_uri_read(struct arena *arena, const char *uri)
{
    const char *text = strstr(uri, MARK) + strlen(MARK);
    char *bytes = NEW(arena, char, strlen(text) + 2);
    base64_decodestate state;
    base64_init_decodestate(&state);
    size_t size = (size_t)base64_decode_block(text, (int)strlen(text), bytes, &state);
    bytes[size] = 0;
    return (struct input_file){"data:...", (const uint8_t *)bytes, size};
}

const char *data_uri_write(struct arena *arena, const char *type, struct input_file file)
{
    char *text = NEW(arena, char, 2 * file.size + 8);
    base64_encodestate state;
    base64_init_encodestate(&state);
    int size = base64_encode_block((const char *)file.bytes, (int)file.size, text, &state);
    base64_encode_blockend(text + size, &state);
    struct buffer uri = {.arena = arena};
    buffer_printf(&uri, "data:%s%s", type, MARK);
    for (; *text; text += strspn(text, "\n")) {
        buffer_add(&uri, text, strcspn(text, "\n"));
        text += strcspn(text, "\n");
    }
    return buffer_text(&uri);
}
