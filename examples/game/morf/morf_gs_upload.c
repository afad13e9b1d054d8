/* Sends a slot's texels or colours to VRAM, over as many buffers as it takes. */
#include "morf_gs_parts.h"
#include "morf_math.h"

const morf_color morf__gs_ramp = {128, 128, 128, 128};

/* The rectangle that is sent. Its width is a multiple of 8 and its size one of 16 bytes, which
 * never takes it into another block. */
typedef struct transfer {
    unsigned format;
    uint32_t width, height, row_size;
} transfer;

static transfer transfer_for(const morf_gs_slot *slot)
{
    transfer sent = {slot->is_palette ? (unsigned)MORF_PSMCT32 : slot->format,
                     ((uint32_t)morf__gs_width(slot->texels) + 7) / 8 * 8,
                     (uint32_t)morf__gs_height(slot->texels), 0};
    sent.row_size = sent.width * morf_format_bits(sent.format) / 8;
    while (sent.row_size * sent.height % 16 != 0)
        sent.height++;
    return sent;
}

static void copy_colors(const morf_gs_slot *slot, uint32_t first, uint32_t count, uint8_t *out)
{
    const morf_color *colors = slot->art;
    for (uint32_t at = first; at < first + count; at++, out += sizeof *colors) {
        /* A large palette is stored with bits 3 and 4 of its indices exchanged. */
        uint32_t exchanged = (at & ~24U) | (at & 8) << 1 | (at & 16) >> 1;
        morf_color ramp = {128, 128, 128, (uint8_t)exchanged};
        MORF__COPY(out,
                   colors == &morf__gs_ramp ? &ramp
                                            : &colors[slot->format == MORF_PSMT8 ? exchanged : at],
                   sizeof *colors);
    }
}

/* The column or row of the image that a piece from `low` to `high` stores at `place`. */
static size_t source_of(uint32_t place, int low, int high, int first, int end)
{
    place = (place - (uint32_t)low) & (uint32_t)(high - low - 1);
    return (size_t)morf__clamp(low + (int32_t)place, first, end - 1);
}

static size_t source_column(const morf_gs_slot *slot, uint32_t x)
{
    return source_of(x, slot->texels.x0, slot->texels.x1, slot->source.x0, slot->source.x1);
}

static size_t source_row(const morf_gs_slot *slot, uint32_t y)
{
    if (morf__gs_full_height(slot))
        return (size_t)morf__clamp((int32_t)y, 0, slot->texels.y1 - 1);
    return source_of(y, slot->texels.y0, slot->texels.y1, slot->source.y0, slot->source.y1);
}

static uint8_t gather_byte(const morf_gs_slot *slot, const uint8_t *row, uint32_t byte)
{
    unsigned bits = morf_format_bits(slot->format);
    if (bits == 4) {
        size_t left = source_column(slot, byte * 2);
        size_t right = source_column(slot, byte * 2 + 1);
        return (uint8_t)((row[left / 2] >> left % 2 * 4 & 15) | row[right / 2] >> right % 2 * 4
                                                                                      << 4);
    }
    unsigned size_bits = bits / 16;
    size_t column = source_column(slot, byte >> size_bits);
    return row[(column << size_bits) + (byte & (bits / 8 - 1))];
}

static void copy_row(const morf_gs_slot *slot, uint32_t y, uint32_t first, uint32_t count,
                     uint8_t *out)
{
    const morf_image *image = slot->art;
    size_t stride = morf_image_stride(image);
    const uint8_t *row = morf_image_texels(image) + stride * source_row(slot, y);
    if (!morf__gs_full_width(slot)) {
        for (uint32_t i = 0; i < count; i++)
            out[i] = gather_byte(slot, row, first + i);
        return;
    }
    size_t stored = 0;
    if (first < stride) {
        stored = stride - first < count ? stride - first : count;
        MORF__COPY(out, row + first, stored);
    }
    MORF__FILL(out + stored, 0, count - stored);
}

static void copy_texels(const morf_gs_slot *slot, uint32_t row_size, uint32_t offset, uint32_t size,
                        uint8_t *out)
{
    for (uint32_t y = offset / row_size, first = offset % row_size; size > 0; y++, first = 0) {
        uint32_t count = row_size - first < size ? row_size - first : size;
        copy_row(slot, y, first, count, out);
        out += count;
        size -= count;
    }
}

static void start_transfer(morf__packet *packet, uint32_t block, const transfer *sent)
{
    uint32_t buffer_width = morf__gs_buffer_width(sent->format, (int)sent->width);
    morf__packet_set(
        packet, MORF__REG_BITBLTBUF,
        morf__packet_value(0, block | buffer_width << 16 | (uint32_t)sent->format << 24));
    morf__packet_set(packet, MORF__REG_TRXPOS, 0);
    morf__packet_set(packet, MORF__REG_TRXREG, morf__packet_value(sent->width, sent->height));
    morf__packet_set(packet, MORF__REG_TRXDIR, 0);
}

bool morf__gs_upload(morf_gs *gs, morf__packet *packet)
{
    morf_gs_slot **below = &gs->rovers[MORF__GS_UPLOAD_ROVER], *slot;
    while ((slot = morf__gs_above(gs, *below)) == NULL || !slot->pending)
        *below = slot;
    transfer sent = transfer_for(slot);
    if (gs->uploaded == 0)
        start_transfer(packet, slot->block, &sent);

    /* The image's tag comes before the data, and TEXFLUSH and its tag after. */
    uint32_t room = (uint32_t)morf__packet_room(packet) - 3;
    uint32_t left = sent.row_size * sent.height / 16 - gs->uploaded;
    uint32_t qwords = left < room ? left : room;
    if (qwords > MORF__PACKET_LOOPS_MAX)
        qwords = MORF__PACKET_LOOPS_MAX;
    uint8_t *out = morf__packet_image(packet, qwords);
    if (slot->is_palette)
        copy_colors(slot, gs->uploaded * 4, qwords * 4, out);
    else if (slot->key != 0)
        morf__gs_patcher_of(&gs->cursor)
            ->make(gs, sent.row_size, gs->uploaded * 16, qwords * 16, out);
    else
        copy_texels(slot, sent.row_size, gs->uploaded * 16, qwords * 16, out);
    gs->uploaded += qwords;
    if (qwords < left)
        return false;

    morf__packet_set(packet, MORF__REG_TEXFLUSH, 0);
    slot->pending = false;
    gs->slots_pending--;
    gs->uploaded = 0;
    return true;
}
