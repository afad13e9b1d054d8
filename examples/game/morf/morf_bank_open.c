/* Everything that the other functions rely on is checked here, once. */
#include "morf_bank.h"
#include "morf_bank_format.h"
#include "morf_mosaic.h"

uint32_t morf__bank_checksum(const uint8_t *bytes, size_t size)
{
    /* Four bits at a time: a table for eight would take 1 KiB of flash. */
    static const uint32_t remainders[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
        0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
        0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    uint32_t sum = 0xFFFFFFFFU;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        sum = sum >> 4 ^ remainders[sum & 15];
        sum = sum >> 4 ^ remainders[sum & 15];
    }
    return ~sum;
}

static bool holds(const morf_bank *bank, uint32_t offset, size_t size)
{
    return offset <= bank->size && size <= bank->size - offset;
}

static bool fits_side(unsigned start, unsigned length, unsigned side)
{
    return length > 0 && start + length <= side && side <= MORF__TEXTURE_MAX;
}

static bool is_format(unsigned format)
{
    return morf_format_colors(format) || format == MORF_PSMCT32 || format == MORF_PSMCT16;
}

/* For an image whose header is there. */
static bool holds_hires(const morf_bank *bank, uint32_t offset)
{
    const morf_image *image = bank->bytes + offset;
    const unsigned density = morf__hires_density(image);
    return density <= MORF__DENSITY_MAX &&
           holds(bank, offset, morf__own_size(image) + MORF_IMAGE_HEADER_SIZE) &&
           is_format(morf_image_format(morf__hires_of(image))) &&
           morf_image_width(morf__hires_of(image)) == morf_image_width(image) * density &&
           morf_image_height(morf__hires_of(image)) == morf_image_height(image) * density;
}

static bool holds_image(const morf_bank *bank, uint32_t offset, unsigned format)
{
    return holds(bank, offset, MORF_IMAGE_HEADER_SIZE) &&
           morf_image_format(bank->bytes + offset) == format &&
           morf_image_width(bank->bytes + offset) <= MORF_IMAGE_MAX &&
           morf_image_height(bank->bytes + offset) <= MORF_IMAGE_MAX &&
           (morf__hires_density(bank->bytes + offset) == 0 || holds_hires(bank, offset)) &&
           holds(bank, offset, morf__image_size(bank->bytes + offset));
}

static bool holds_panes(const morf_bank *bank, uint32_t offset, unsigned width, unsigned height)
{
    unsigned format = morf_image_format(bank->bytes + offset);
    for (unsigned row = 0; row < morf__pane_count(height); row++) {
        for (unsigned column = 0; column < morf__pane_count(width); column++) {
            const morf_image *pane = bank->bytes + offset;
            if (!holds_image(bank, offset, format) ||
                morf_image_width(pane) != morf__pane_side(width, column) ||
                morf_image_height(pane) != morf__pane_side(height, row))
                return false;
            offset += (uint32_t)morf__image_size(pane);
        }
    }
    return true;
}

static bool is_sound_texture(const morf_bank *bank, const uint8_t *record)
{
    uint32_t offset = morf__read32(record + MORF__TEXTURE_IMAGE);
    if (!holds(bank, offset, MORF_IMAGE_HEADER_SIZE))
        return false;
    const morf_image *image = bank->bytes + offset;
    unsigned format = morf_image_format(image), colors = morf_format_colors(format);
    uint32_t palette = morf__read32(record + MORF__TEXTURE_PALETTE);
    unsigned width = morf__read16(record + MORF__TEXTURE_WIDTH),
             height = morf__read16(record + MORF__TEXTURE_HEIGHT),
             left = morf__read16(record + MORF__TEXTURE_LEFT),
             top = morf__read16(record + MORF__TEXTURE_TOP);
    return is_format(format) && (palette != 0) == (colors != 0) &&
           holds(bank, palette, colors * sizeof(morf_color)) &&
           fits_side(left, morf_image_width(image), width) &&
           fits_side(top, morf_image_height(image), height) &&
           (morf__is_mosaic(width, height)
                ? left + top == 0 && holds_panes(bank, offset, width, height)
                : holds_image(bank, offset, format));
}

static bool take_textures(morf_bank *bank, const uint8_t *chunk, uint32_t length)
{
    uint32_t count = length / MORF__TEXTURE_SIZE;
    if (!morf__chunk_is(chunk, MORF__OWNER_RUNTIME, MORF__TAG_TEXTURES) ||
        length % MORF__TEXTURE_SIZE || count > UINT16_MAX)
        return false;
    bank->texture_count = (uint16_t)count;
    for (unsigned id = 0; id < count; id++) {
        if (!is_sound_texture(bank, morf__texture_record(bank->bytes, id)))
            return false;
    }
    return true;
}

static bool is_sound_offset(const uint8_t *field)
{
    return morf__read32(field) + (uint32_t)MORF__CEL_MAX_OFFSET <=
           2 * (uint32_t)MORF__CEL_MAX_OFFSET;
}

static bool is_sound_cel(const morf_bank *bank, const uint8_t *record)
{
    return morf__read32(record + MORF__CEL_TICKS) - 1 < MORF__CEL_MAX_TICKS &&
           is_sound_offset(record + MORF__CEL_X) && is_sound_offset(record + MORF__CEL_Y) &&
           morf__read16(record + MORF__CEL_TEXTURE) < bank->texture_count;
}

static bool is_sound_book(const morf_bank *bank, const uint8_t *book, uint32_t length)
{
    if (length < MORF__BOOK_SIZE || book[0] != MORF__FLIPBOOK_IN_BANK ||
        morf__read32(book + MORF__BOOK_OFFSET) != (size_t)(book - bank->bytes))
        return false;
    uint32_t clips = morf__read16(book + MORF__BOOK_CLIPS),
             cels = morf__read16(book + MORF__BOOK_CELS);
    uint32_t rows_end = MORF__BOOK_SIZE + clips * MORF__CLIP_SIZE + cels * MORF__CEL_SIZE;
    if (clips == 0 || rows_end > length)
        return false;

    uint32_t next = 0;
    for (unsigned i = 0; i < clips; i++) {
        morf__clip_row clip;
        morf__read_clip(book, i, &clip);
        if (clip.first != next || clip.loop_from >= clip.count || clip.ending > MORF__ENDING_VANISH)
            return false;
        next += clip.count;
    }
    for (unsigned i = 0; i < cels; i++) {
        if (!is_sound_cel(bank, morf__cel_record(book, i)))
            return false;
    }
    uint32_t names = 0;
    for (uint32_t at = rows_end; at < length; at++)
        names += book[at] == 0;
    return next == cels && names > clips;
}

static bool take_chunks(morf_bank *bank)
{
    if (bank->size % MORF__CHUNK_SIZE)
        return false;
    for (uint32_t at = MORF__HEAD_SIZE; at < bank->size;) {
        const uint8_t *chunk = bank->bytes + at;
        uint32_t length = morf__read32(chunk + MORF__CHUNK_LENGTH);
        if (!holds(bank, at + MORF__CHUNK_SIZE, length) ||
            (at == MORF__HEAD_SIZE && !take_textures(bank, chunk, length)) ||
            (morf__chunk_is(chunk, MORF__OWNER_RUNTIME, MORF__TAG_FLIPBOOK) &&
             !is_sound_book(bank, chunk + MORF__CHUNK_SIZE, length)))
            return false;
        at += MORF__CHUNK_SIZE + (uint32_t)morf__chunk_span(length);
    }
    return true;
}

static morf_bank_status judge_head(const uint8_t *bytes, size_t size)
{
    if ((uintptr_t)bytes % MORF_BANK_ALIGNMENT)
        return MORF_BANK_MISALIGNED;
    for (size_t i = 0; i < size && i < sizeof MORF__BANK_MAGIC - 1; i++) {
        if (bytes[i] != (uint8_t)MORF__BANK_MAGIC[i])
            return MORF_BANK_FOREIGN;
    }
    if (size < MORF__HEAD_SIZE)
        return MORF_BANK_CUT;
    if (morf__read32(bytes + MORF__HEAD_VERSION) != MORF_BANK_VERSION)
        return MORF_BANK_OTHER_VERSION;
    uint32_t length = morf__read32(bytes + MORF__HEAD_LENGTH);
    if (length > size)
        return MORF_BANK_CUT;
    if (length < MORF__HEAD_SIZE ||
        morf__bank_checksum(bytes + MORF__HEAD_SIGNATURE, length - MORF__HEAD_SIGNATURE) !=
            morf__read32(bytes + MORF__HEAD_CHECKSUM))
        return MORF_BANK_DAMAGED;
    return MORF_BANK_OK;
}

morf_bank_status morf_bank_open(morf_bank *bank, const void *bytes, size_t size)
{
    const morf_bank empty = {NULL, 0, 0};
    *bank = empty;
    morf_bank_status status = bytes ? judge_head(bytes, size) : MORF_BANK_CUT;
    if (status != MORF_BANK_OK)
        return status;
    bank->bytes = bytes;
    bank->size = morf__read32(bank->bytes + MORF__HEAD_LENGTH);
    if (take_chunks(bank))
        return MORF_BANK_OK;
    *bank = empty;
    return MORF_BANK_MALFORMED;
}

const char *morf_bank_reason(morf_bank_status status)
{
    switch (status) {
    case MORF_BANK_OK:
        return "the bank is sound";
    case MORF_BANK_MISALIGNED:
        return "the bank's address is not a multiple of 16";
    case MORF_BANK_FOREIGN:
        return "this is not a morf bank";
    case MORF_BANK_OTHER_VERSION:
        return "the bank is of a version that this runtime does not read";
    case MORF_BANK_CUT:
        return "the bank is cut short";
    case MORF_BANK_DAMAGED:
        return "the bank is damaged: its checksum is wrong";
    default:
        return "the bank's contents break the rules of the format";
    }
}
