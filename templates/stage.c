
static const morf__performer_places name_performer_places[] = {
    /* $performer_places */
};

/* What loaded actions can name. */
static const morf__known_name name_known_names[] = {
    /* $known_names */
};

static const morf__stage_program name_stage_program = {
    .program = &name_program,
#if $calls
    .step_layers = morf__step_asking,
#else
    .step_layers = morf__step,
#endif
    .places = name_performer_places,
    .names = name_known_names,
    .stage_at = offsetof(name_layout, stage),
    .performers_at = offsetof(name_layout, performers),
    .tracks_at = offsetof(name_layout, loaded_tracks),
    .calls_at = offsetof(name_layout, calls),
    .performer_count = $performers,
    .known_count = sizeof name_known_names / sizeof *name_known_names,
};

static void name_step(morf__core *core, const morf__program *program, unsigned first, unsigned end,
                      morf_ticks ticks)
{
    (void)program;
    morf__stage_step(core, &name_stage_program, first, end, ticks);
}

static void name_relay(morf__core *core, morf_event *event)
{
    morf__stage_relay(core, &name_stage_program, event);
}

bool name_perform(name_layout *self, const morf_action *action, int root)
{
    return morf__perform(&self->core, &name_stage_program, action, root);
}

bool name_performing(const name_layout *self, const morf_action *action, int root)
{
    return morf__performing(&self->core, &name_stage_program, action, root);
}

void name_stop_performing(name_layout *self, const morf_action *action, int root)
{
    morf__stop_performing(&self->core, &name_stage_program, action, root);
}

const char *name_asked(const name_layout *self)
{
    return self->stage.asking;
}
