
/* $touch_tables */
#if $laid

static void name_arrange_any(void *layout)
{
    name_arrange(layout);
}
#endif
#if $touched_inputs

static int32_t name_input_any(const void *layout, unsigned input)
{
    return name_input(layout, input);
}

static void name_set_input_any(void *layout, unsigned input, int32_t value, bool chases)
{
    if (chases)
        name_set_input(layout, input, value);
    else
        name_jump_input(layout, input, value);
}
#endif

static const morf__touch_program name_touch_program = {
    .program = &name_program,
    .nodes = name_nodes,
    .forms = name_node_forms,
    .slots = name_node_slots,
    .touch_at = offsetof(name_layout, touch),
#if $laid
    .arrange = name_arrange_any,
#endif
#if $touched_inputs
    .input = name_input_any,
    .set_input = name_set_input_any,
#endif
    /* $touch_fields */
};

bool name_pointer(name_layout *self, int32_t x, int32_t y, bool down)
{
#if $signature
    if (!self->art)
        return false;
#endif
    return morf__touch_pointer(&self->core, &name_touch_program, x, y, down);
}

void name_wheel(name_layout *self, int32_t dx, int32_t dy)
{
#if $scrolls
#if $signature
    if (!self->art)
        return;
#endif
    morf__touch_wheel(&self->core, &name_touch_program, dx, dy);
#else
    (void)self, (void)dx, (void)dy;
#endif
}

void name_key(name_layout *self, enum morf_key key)
{
#if $signature
    if (!self->art)
        return;
#endif
    morf__touch_key(&self->core, &name_touch_program, key);
}

int name_hit(const name_layout *self, int32_t x, int32_t y)
{
#if $signature
    if (!self->art)
        return MORF_NONE;
#endif
#if $laid
    name_layout arranged = *self;
    name_arrange(&arranged);
    self = &arranged;
#endif
#if $object_ids
    int object = morf__touch_hit(&self->core, &name_touch_program, x, y);
    return object == MORF_NONE ? MORF_NONE : (int)name_id_of((unsigned)object);
#else
    return morf__touch_hit(&self->core, &name_touch_program, x, y);
#endif
}

int name_focus(const name_layout *self)
{
#if $object_ids
    return self->touch.focused ? (int)name_id_of(self->touch.focused - 1U) : MORF_NONE;
#else
    return self->touch.focused ? self->touch.focused - 1 : MORF_NONE;
#endif
}

/* $item_setters */
