#include "boxes.h"

#include <stdio.h>
#include <string.h>

enum { MAGNIFICATION = 3 }; /* of "view" in the script */

static bool read_line(const box_reader *reader, const char *line)
{
    char kind[8], clip[32];
    box read;
    int fields = sscanf(line, "%7s %31s %4u %4u %4d %4d %4d %4d", kind, clip, &read.first_cel,
                        &read.last_cel, &read.left, &read.top, &read.right, &read.bottom);
    if (fields < 1 || kind[0] == '#')
        return true;
    if (fields != 8 || reader->set->count == BOXES_MAX)
        return false;
    read.kind = strcmp(kind, "strike") == 0 ? STRIKE : BODY;
    read.clip = morf_bank_clip(reader->book, clip);
    reader->set->boxes[reader->set->count++] = read;
    return read.clip != MORF_NO_CLIP && (read.kind == STRIKE || strcmp(kind, "body") == 0);
}

bool read_boxes(void *data, const morf_chunk *chunk)
{
    /* A chunk has no zero after it, so each line is copied out. */
    const char *text = chunk->data;
    size_t at = chunk->size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < chunk->size) {
        size_t length = 0;
        while (at + length < chunk->size && !strchr("\r\n", text[at + length]))
            length++;
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)length, text + at);
        if (!read_line(data, line))
            return false;
        at += length + 1;
    }
    return true;
}

const box *box_for(const box_set *set, enum box_kind kind, unsigned clip, unsigned cel)
{
    for (const box *each = set->boxes; each < set->boxes + set->count; each++) {
        if (each->kind == kind && each->clip == clip && cel >= each->first_cel &&
            cel <= each->last_cel)
            return each;
    }
    return NULL;
}

morf_area box_on_screen(const box *which, morf_place feet, int facing)
{
    int x = feet.x / MORF_FIXED(1), y = feet.y / MORF_FIXED(1);
    int left = facing > 0 ? which->left : -which->right;
    int right = facing > 0 ? which->right : -which->left;
    return (morf_area){
        (int16_t)(x + left * MAGNIFICATION), (int16_t)(y + which->top * MAGNIFICATION),
        (int16_t)(x + right * MAGNIFICATION), (int16_t)(y + which->bottom * MAGNIFICATION)};
}

bool areas_meet(morf_area a, morf_area b)
{
    return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}
