#include "morf_gif.h"

enum { PACKED, REGLIST, IMAGE };
#define FORM(mode, registers) ((uint32_t)(mode) << 26 | (uint32_t)(registers) << 28)
#define END_OF_PACKET 0x8000U
#define ADDRESS_AND_DATA 14

void morf_gif_start(morf_gif *gif, morf_qword *buffer, size_t capacity)
{
    gif->start = buffer;
    gif->end = buffer + capacity;
    gif->next = (uint32_t *)buffer;
    gif->tag = NULL;
}

static size_t words_written(const morf_gif *gif)
{
    return (size_t)(gif->next - (uint32_t *)gif->start);
}

static void close_tag(morf_gif *gif, uint32_t flags)
{
    if (!gif->tag)
        return;
    gif->tag->words[0] = morf_gif_little_endian(gif->loops | flags);
    if (words_written(gif) % 4 != 0)
        morf_gif_put(gif, 0);
}

static void open_tag(morf_gif *gif, uint32_t form, uint64_t descriptors)
{
    close_tag(gif, 0);
    gif->tag = gif->start + words_written(gif) / 4;
    gif->loops = 0;
    gif->form = form;
    gif->descriptors = descriptors;
    morf_gif_put(gif, morf_gif_value(0, form));
    morf_gif_put(gif, descriptors);
}

static void add_loop(morf_gif *gif, uint32_t form, uint64_t descriptors)
{
    if (!gif->tag || gif->form != form || gif->descriptors != descriptors ||
        gif->loops == MORF_GIF_LOOPS_MAX)
        open_tag(gif, form, descriptors);
    gif->loops++;
}

void morf_gif_set(morf_gif *gif, unsigned address, uint64_t value)
{
    add_loop(gif, FORM(PACKED, 1), ADDRESS_AND_DATA);
    morf_gif_put(gif, value);
    morf_gif_put(gif, address);
}

void morf_gif_list(morf_gif *gif, unsigned count, uint64_t descriptors)
{
    add_loop(gif, FORM(REGLIST, count), descriptors);
}

uint8_t *morf_gif_image(morf_gif *gif, uint32_t qwords)
{
    open_tag(gif, FORM(IMAGE, 0), 0);
    gif->loops = qwords;
    uint8_t *data = (uint8_t *)gif->next;
    gif->next += (size_t)qwords * 4;
    return data;
}

size_t morf_gif_finish(morf_gif *gif, bool end_packet)
{
    if (end_packet && !gif->tag)
        open_tag(gif, FORM(PACKED, 1), ADDRESS_AND_DATA);
    close_tag(gif, end_packet ? END_OF_PACKET : 0);
    return words_written(gif) / 4;
}
