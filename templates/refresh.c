
static void name_walk(const void *layout, morf_pen *pen)
{
    const name_layout *self = layout;
    struct name_frames frames;
#if $signature
    if (!self->art)
        return;
#endif
    name_find_frames(self, &frames);
    while (morf__pen_pass(pen))
        name_visit_drawn(self, &frames, pen);
}

/* $refresh_tables */

bool name_refresh__with(name_layout *self, name_display *display, const morf_panel *panel,
                        const morf__adapter *adapter)
{
    morf_prim records[$records];
    morf__refresh job = {&name_scene, &self->core, &display->core, NULL,
                         records,     panel,       adapter,        0};
#if $marks
    job.marks = display->marks;
#endif
#if $signature
    if (self->art)
        job.art = morf__bank_stamp(&self->art->bank);
#endif
#if $laid
    name_arrange(self);
#endif
    self->core.changed = false;
    return morf__refresh_panel(&job);
}
