
bool name_open_art(name_art *art, const morf_bank *bank)
{
    if (morf_bank_signature(bank) != $signature)
        return false;
#if $banked_fonts
    if (!morf__bank_fonts(bank, name_fonts, $fonts, NULL))
        return false;
#endif
#if $textures
    static const uint16_t ids[$textures] = {
        /* $texture_ids */
    };
    /* The list has room for the parts that textures of these sizes are drawn in. */
    static const uint16_t sizes[$textures][2] = {
        /* $texture_sizes */
    };
    morf_texture texture;
    /* Any bank can claim the signature. */
    for (unsigned i = 0; i < $textures; i++) {
        if (!morf_bank_texture(bank, ids[i], &texture) || texture.width > sizes[i][0] ||
            texture.height > sizes[i][1])
            return false;
    }
    for (unsigned i = 0; i < $textures; i++)
        morf_bank_texture(bank, ids[i], &art->textures[i]);
#endif
#if $banked_fonts
    morf__bank_fonts(bank, name_fonts, $fonts, art->fonts);
#endif
#if $kept_fonts
    for (unsigned i = 0; i < $fonts; i++)
        art->fonts[i] = name_fonts[i];
#endif
    art->bank = *bank;
    return true;
}

void name_use_art(name_layout *self, const name_art *art)
{
    self->art = art;
#if $laid
    morf__zero(self->laid, sizeof self->laid); /* other fonts may lie at the same address */
#endif
    self->core.changed = true;
#if $players
    name_start_players(self);
    morf__settle(&self->core, &name_program);
#else
#if $touch
    morf__settle(&self->core, &name_program);
#endif
#endif
}
