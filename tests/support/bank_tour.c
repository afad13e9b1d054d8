#include "support/bank_tour.h"

enum { CELS_PLAYED = 12 };

static void mix(uint32_t *hash, uint32_t value)
{
    *hash = (*hash ^ value) * 16777619U;
}

static void mix_bytes(uint32_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        mix(hash, ((const uint8_t *)bytes)[i]);
}

static void mix_texture(uint32_t *hash, const morf_texture *texture)
{
    const morf_image *image = texture->image;
    mix(hash, texture->width | (uint32_t)texture->height << 16);
    mix(hash, texture->left | (uint32_t)texture->top << 16);
    mix_bytes(hash, image,
              MORF_IMAGE_HEADER_SIZE + morf_image_stride(image) * morf_image_height(image));
    mix_bytes(hash, texture->palette,
              morf_format_colors(morf_image_format(image)) * sizeof(morf_color));
}

static void mix_play(uint32_t *hash, morf__player *player)
{
    morf__shown_cel cel;
    for (unsigned i = 0; i < CELS_PLAYED && morf__player_show(player, i % 4, &cel); i++) {
        mix(hash, cel.texture.id);
        mix(hash, (uint32_t)cel.x0);
        mix(hash, (uint32_t)cel.y1);
        mix(hash, morf__player_clip(player) << 16 | morf__player_cel(player));
        mix(hash, morf__player_due(player));
        mix(hash, morf__player_run(player, morf__player_due(player)));
    }
    mix(hash, morf__player_request(player, 0));
}

uint32_t bank_tour(const morf_bank *bank)
{
    uint32_t hash = morf_bank_signature(bank);
    morf_texture texture;
    for (unsigned id = 0; morf_bank_texture(bank, id, &texture); id++)
        mix_texture(&hash, &texture);

    const morf_flipbook *book;
    for (unsigned index = 0; (book = morf_bank_flipbook_at(bank, index)); index++) {
        morf__player player;
        morf__player_start(&player, book);
        for (unsigned clip = 0; morf__player_force(&player, clip); clip++)
            mix_play(&hash, &player);
        mix(&hash, morf_bank_clip(book, "burst"));
        mix(&hash, morf_bank_flipbook(bank, "hero") == book);
    }

    morf_chunk chunk = {0};
    while (morf_bank_next_chunk(bank, NULL, &chunk)) {
        mix_bytes(&hash, chunk.tag, 4);
        mix_bytes(&hash, chunk.data, chunk.size);
    }
    return hash;
}
