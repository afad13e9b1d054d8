/* The widget's life: its class, its clock, and the areas that it invalidates. */
#include "morf_lvgl_widget.h"

/* LVGL redraws the whole display once it has more than LV_INV_BUF_SIZE, 32, from all widgets. */
enum { AREAS = 6 };

struct instance {
    lv_obj_t obj;
    morf__lvgl *widget; /* NULL while it is being made */
};

static morf__lvgl *widget_of(lv_obj_t *obj)
{
    return ((struct instance *)obj)->widget;
}

/* Where the layout's screen is on the display. */
static lv_area_t stage_of(const morf__lvgl *widget)
{
    const morf__lvgl_script *script = &widget->script;
    lv_area_t stage;
    lv_obj_get_content_coords(widget->obj, &stage);
    stage.x2 = LV_MIN(stage.x2, stage.x1 + (script->resize ? MORF_SCREEN_MAX : script->width) - 1);
    stage.y2 = LV_MIN(stage.y2, stage.y1 + (script->resize ? MORF_SCREEN_MAX : script->height) - 1);
    return stage;
}

static void take_list(morf__lvgl *widget)
{
    widget->count = widget->script.draw(widget->layout, widget->prims);
    widget->is_stale = false;
}

static bool is_transformed(const lv_obj_t *obj)
{
    while (obj && lv_obj_get_layer_type(obj) != LV_LAYER_TYPE_TRANSFORM)
        obj = lv_obj_get_parent(obj);
    return obj != NULL;
}

static void invalidate_damage(morf__lvgl *widget, const morf_prim *before, size_t before_count)
{
    const lv_area_t stage = stage_of(widget);
    const morf_area all = {0, 0, (int16_t)lv_area_get_width(&stage),
                           (int16_t)lv_area_get_height(&stage)};
    morf_area areas[AREAS];
    size_t count =
        morf_damage(before, before_count, widget->prims, widget->count, all, areas, AREAS);
    /* Where LVGL turns or scales the picture, its filter spreads a pixel over its neighbours. */
    const int32_t spread = is_transformed(widget->obj) ? 2 : 0;
    for (const morf_area *area = areas; area < areas + count; area++) {
        const lv_area_t invalid = {stage.x1 + area->x0 - spread, stage.y1 + area->y0 - spread,
                                   stage.x1 + area->x1 - 1 + spread,
                                   stage.y1 + area->y1 - 1 + spread};
        lv_obj_invalidate_area(widget->obj, &invalid);
    }
}

static void show_changes(morf__lvgl *widget)
{
    if (!widget->script.changed(widget->layout))
        return;
    if (!lv_obj_is_visible(widget->obj)) {
        widget->is_stale = true;
        return;
    }
    /* The old list is usually far shorter than the longest, so it gets room only for now. */
    const size_t count = widget->count, size = count * sizeof(morf_prim);
    morf_prim *before = widget->is_stale ? NULL : lv_malloc(LV_MAX(size, 1));
    if (before)
        lv_memcpy(before, widget->prims, size);
    take_list(widget);
    if (before)
        invalidate_damage(widget, before, count);
    else
        lv_obj_invalidate(widget->obj);
    lv_free(before);
}

void morf__lvgl_enter(morf__lvgl *widget)
{
    widget->depth++;
}

void morf__lvgl_leave(morf__lvgl *widget)
{
    if (--widget->depth > 0)
        return;
    if (widget->obj)
        show_changes(widget);
    else
        lv_free(widget);
}

bool morf__lvgl_catch_up(morf__lvgl *widget)
{
    /* Any deeper, this comes from the layout's handler, which may not advance it. */
    if (widget->depth == 1)
        widget->script.advance(widget->layout, morf_clock_frame(&widget->clock, lv_tick_get()));
    return widget->obj != NULL;
}

void morf_lvgl_update(lv_obj_t *obj)
{
    morf__lvgl *widget = widget_of(obj);
    morf__lvgl_enter(widget);
    if (morf__lvgl_catch_up(widget) && widget->script.touch)
        morf__lvgl_poll_pointer(widget);
    morf__lvgl_leave(widget);
}

static void on_timer(lv_timer_t *timer)
{
    morf_lvgl_update(lv_timer_get_user_data(timer));
}

lv_timer_t *morf_lvgl_timer(lv_obj_t *obj)
{
    return widget_of(obj)->timer;
}

static void draw(morf__lvgl *widget, lv_layer_t *layer)
{
    const lv_area_t stage = stage_of(widget);
    /* It has just come into sight, so LVGL is drawing all of it that shows. */
    if (widget->is_stale)
        take_list(widget);
    morf__lvgl_paint(layer, &stage, widget->prims, widget->count,
                     lv_obj_get_style_opa_recursive(widget->obj, LV_PART_MAIN));
}

static void fit_layout(morf__lvgl *widget)
{
    const lv_area_t stage = stage_of(widget);
    if (!widget->script.resize || stage.x2 < stage.x1 || stage.y2 < stage.y1)
        return;
    morf__lvgl_enter(widget);
    widget->script.resize(widget->layout, lv_area_get_width(&stage), lv_area_get_height(&stage));
    morf__lvgl_leave(widget);
}

static void on_event(const lv_obj_class_t *class_of_obj, lv_event_t *event)
{
    (void)class_of_obj;
    if (lv_obj_event_base(&morf_lvgl_class, event) != LV_RESULT_OK)
        return;
    morf__lvgl *widget = widget_of(lv_event_get_current_target(event));
    const lv_event_code_t code = lv_event_get_code(event);
    if (!widget)
        return;
    if (code == LV_EVENT_DRAW_MAIN) {
        draw(widget, lv_event_get_layer(event));
    } else if (code == LV_EVENT_GET_SELF_SIZE) {
        lv_point_t *size = lv_event_get_param(event);
        size->x = LV_MAX(size->x, widget->script.width);
        size->y = LV_MAX(size->y, widget->script.height);
    } else if (code == LV_EVENT_SIZE_CHANGED || code == LV_EVENT_STYLE_CHANGED) {
        fit_layout(widget);
    } else if (widget->script.touch) {
        morf__lvgl_take_input(widget, event);
    }
}

static void destroy(const lv_obj_class_t *class_of_obj, lv_obj_t *obj)
{
    morf__lvgl *widget = widget_of(obj);
    (void)class_of_obj;
    if (!widget)
        return;
    lv_timer_delete(widget->timer);
    widget->obj = NULL;
    if (widget->depth == 0)
        lv_free(widget);
}

const lv_obj_class_t morf_lvgl_class = {
    .base_class = &lv_obj_class,
    .destructor_cb = destroy,
    .event_cb = on_event,
    .name = "morf",
    .width_def = LV_SIZE_CONTENT,
    .height_def = LV_SIZE_CONTENT,
    .editable = LV_OBJ_CLASS_EDITABLE_TRUE, /* so that an encoder can go inside */
    .instance_size = sizeof(struct instance),
};

static void accept_input(lv_obj_t *obj)
{
    /* The widget gets only the presses that hit one of the layout's objects, and keeps them. */
    lv_obj_add_flag(obj, LV_OBJ_FLAG_ADV_HITTEST);
    lv_obj_add_flag(obj, LV_OBJ_FLAG_PRESS_LOCK);
    lv_obj_add_flag(obj, LV_OBJ_FLAG_SCROLL_ON_FOCUS);
    lv_obj_remove_flag(obj, LV_OBJ_FLAG_SCROLL_CHAIN);
    lv_obj_remove_flag(obj, LV_OBJ_FLAG_GESTURE_BUBBLE);
    /* No theme knows this class. */
    lv_obj_set_style_outline_width(obj, 2, LV_STATE_FOCUS_KEY);
    lv_obj_set_style_outline_color(obj, lv_theme_get_color_primary(obj), LV_STATE_FOCUS_KEY);
    if (lv_group_get_default())
        lv_group_add_obj(lv_group_get_default(), obj);
}

lv_obj_t *morf__lvgl_create(lv_obj_t *parent, void *layout, const morf__lvgl_script *script)
{
    const morf_counter milliseconds = {1000, 1, UINT32_MAX};
    lv_obj_t *obj = lv_obj_class_create_obj(&morf_lvgl_class, parent);
    if (!obj)
        return NULL;
    lv_obj_class_init_obj(obj);
    morf__lvgl *widget = lv_malloc_zeroed(sizeof *widget + script->max_prims * sizeof(morf_prim));
    lv_timer_t *timer = widget ? lv_timer_create(on_timer, LV_DEF_REFR_PERIOD, obj) : NULL;
    if (!timer) {
        lv_free(widget);
        lv_obj_delete(obj);
        return NULL;
    }
    widget->obj = obj;
    widget->layout = layout;
    widget->script = *script;
    widget->timer = timer;
    widget->is_stale = true;
    morf_clock_start(&widget->clock, milliseconds, lv_tick_get());
    ((struct instance *)obj)->widget = widget;

    lv_obj_remove_flag(obj, LV_OBJ_FLAG_SCROLLABLE);
    if (script->touch)
        accept_input(obj);
    else
        lv_obj_remove_flag(obj, LV_OBJ_FLAG_CLICKABLE);
    lv_obj_refresh_self_size(obj);
    fit_layout(widget); /* with no parent it is a screen, and has its size already */
    return obj;
}
