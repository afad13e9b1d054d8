#include "morf_gs_packet.h"

enum { PACKED, REGLIST, IMAGE };
#define FORM(mode, registers) ((uint32_t)(mode) << 26 | (uint32_t)(registers) << 28)
#define END_OF_PACKET 0x8000U
#define ADDRESS_AND_DATA 14

void morf__packet_start(morf__packet *packet, morf_qword *buffer, size_t capacity)
{
    packet->start = buffer;
    packet->end = buffer + capacity;
    packet->next = (uint32_t *)buffer;
    packet->tag = NULL;
}

static size_t words_written(const morf__packet *packet)
{
    return (size_t)(packet->next - (uint32_t *)packet->start);
}

static void close_tag(morf__packet *packet, uint32_t flags)
{
    if (!packet->tag)
        return;
    packet->tag->words[0] = morf__little32(packet->loops | flags);
    if (words_written(packet) % 4 != 0)
        morf__packet_put(packet, 0);
}

static void open_tag(morf__packet *packet, uint32_t form, uint64_t descriptors)
{
    close_tag(packet, 0);
    packet->tag = packet->start + words_written(packet) / 4;
    packet->loops = 0;
    packet->form = form;
    packet->descriptors = descriptors;
    morf__packet_put(packet, morf__packet_value(0, form));
    morf__packet_put(packet, descriptors);
}

static void add_loop(morf__packet *packet, uint32_t form, uint64_t descriptors)
{
    if (!packet->tag || packet->form != form || packet->descriptors != descriptors ||
        packet->loops == MORF__PACKET_LOOPS_MAX)
        open_tag(packet, form, descriptors);
    packet->loops++;
}

void morf__packet_set(morf__packet *packet, unsigned address, uint64_t value)
{
    add_loop(packet, FORM(PACKED, 1), ADDRESS_AND_DATA);
    morf__packet_put(packet, value);
    morf__packet_put(packet, address);
}

void morf__packet_list(morf__packet *packet, unsigned count, uint64_t descriptors)
{
    add_loop(packet, FORM(REGLIST, count), descriptors);
}

uint8_t *morf__packet_image(morf__packet *packet, uint32_t qwords)
{
    open_tag(packet, FORM(IMAGE, 0), 0);
    packet->loops = qwords;
    uint8_t *data = (uint8_t *)packet->next;
    packet->next += (size_t)qwords * 4;
    return data;
}

size_t morf__packet_finish(morf__packet *packet, bool end_packet)
{
    if (end_packet && !packet->tag)
        open_tag(packet, FORM(PACKED, 1), ADDRESS_AND_DATA);
    close_tag(packet, end_packet ? END_OF_PACKET : 0);
    return words_written(packet) / 4;
}
