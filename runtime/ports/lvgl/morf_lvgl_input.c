/* LVGL's pointers, keypads and encoders, as a layout's pointer and keys. */
#include "morf_lvgl_widget.h"

enum { OFF_SCREEN = -INT16_MAX, WHEEL_PIXELS = 24 };

static lv_point_t in_layout(const morf__lvgl *widget, lv_point_t point)
{
    lv_area_t content;
    lv_obj_get_content_coords(widget->obj, &content);
    point.x -= content.x1;
    point.y -= content.y1;
    return point;
}

static lv_point_t point_of(const morf__lvgl *widget, const lv_indev_t *pointer)
{
    lv_point_t point;
    lv_indev_get_point(pointer, &point);
    lv_obj_transform_point(widget->obj, &point, LV_OBJ_POINT_TRANSFORM_FLAG_INVERSE_RECURSIVE);
    return in_layout(widget, point);
}

static void report(morf__lvgl *widget, lv_point_t point, bool down)
{
    widget->point = point;
    widget->is_pressed = down;
    widget->is_hovered = true;
    widget->script.touch->pointer(widget->layout, point.x, point.y, down);
}

static void end_hover(morf__lvgl *widget)
{
    widget->is_hovered = false;
    widget->script.touch->pointer(widget->layout, OFF_SCREEN, OFF_SCREEN, false);
}

/* A finger that lifts hovers no more. A mouse does again when it next moves. */
static void lift(morf__lvgl *widget, lv_point_t point)
{
    report(widget, point, false);
    if (widget->obj)
        end_hover(widget);
}

static void cancel_press(morf__lvgl *widget)
{
    if (!widget->is_pressed)
        return;
    widget->script.touch->forbid_tap(widget->layout);
    lift(widget, widget->point);
}

static bool exists(const lv_indev_t *wanted)
{
    lv_indev_t *indev = lv_indev_get_next(NULL);
    while (indev && indev != wanted)
        indev = lv_indev_get_next(indev);
    return indev != NULL;
}

void morf__lvgl_poll_pointer(morf__lvgl *widget)
{
    const bool is_live =
        exists(widget->pointer) && !lv_obj_has_state(widget->obj, LV_STATE_DISABLED);
    if (widget->is_pressed) {
        if (!is_live || lv_indev_get_state(widget->pointer) == LV_INDEV_STATE_RELEASED)
            cancel_press(widget);
    } else if (is_live && lv_obj_has_state(widget->obj, LV_STATE_HOVERED) &&
               lv_indev_get_state(widget->pointer) == LV_INDEV_STATE_RELEASED) {
        const lv_point_t point = point_of(widget, widget->pointer);
        if (point.x != widget->point.x || point.y != widget->point.y)
            report(widget, point, false);
    } else if (widget->is_hovered) {
        widget->point.x = OFF_SCREEN; /* so that it is reported if it comes back to that pixel */
        end_hover(widget);
    }
}

static void take_pointer(morf__lvgl *widget, lv_event_t *event, lv_indev_t *pointer)
{
    const lv_event_code_t code = lv_event_get_code(event);
    const lv_point_t point = point_of(widget, pointer);
    if (!widget->is_pressed) {
        widget->pointer = pointer;
        if (code == LV_EVENT_PRESSED || code == LV_EVENT_ROTARY)
            report(widget, point, code == LV_EVENT_PRESSED);
        if (code == LV_EVENT_ROTARY && widget->obj)
            widget->script.touch->wheel(widget->layout,
                                        -lv_event_get_rotary_diff(event) * WHEEL_PIXELS);
    } else if (pointer != widget->pointer) {
        return; /* a second finger */
    } else if (lv_indev_get_scroll_obj(pointer)) {
        cancel_press(widget);
    } else if (code == LV_EVENT_PRESSING) {
        report(widget, point, true);
    } else if (code == LV_EVENT_RELEASED) {
        lift(widget, point);
    }
}

static void take_key(morf__lvgl *widget, uint32_t key, bool is_encoder)
{
    /* LVGL gives an encoder's turns as left and right. */
    static const struct {
        uint8_t key, from_keypad, from_encoder;
    } keys[] = {
        {LV_KEY_LEFT, MORF_KEY_LEFT, MORF_KEY_PREVIOUS},
        {LV_KEY_RIGHT, MORF_KEY_RIGHT, MORF_KEY_NEXT},
        {LV_KEY_UP, MORF_KEY_UP, MORF_KEY_UP},
        {LV_KEY_DOWN, MORF_KEY_DOWN, MORF_KEY_DOWN},
        {LV_KEY_PREV, MORF_KEY_PREVIOUS, MORF_KEY_PREVIOUS},
        {LV_KEY_NEXT, MORF_KEY_NEXT, MORF_KEY_NEXT},
        {LV_KEY_ENTER, MORF_KEY_ENTER, MORF_KEY_ENTER},
        {LV_KEY_ESC, MORF_KEY_BACK, MORF_KEY_BACK},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i].key == key)
            widget->script.touch->key(
                widget->layout,
                (enum morf_key)(is_encoder ? keys[i].from_encoder : keys[i].from_keypad));
    }
}

void morf__lvgl_take_input(morf__lvgl *widget, lv_event_t *event)
{
    const lv_event_code_t code = lv_event_get_code(event);
    lv_indev_t *indev = lv_indev_active();
    const lv_indev_type_t type = lv_indev_get_type(indev);
    if (code == LV_EVENT_HIT_TEST) {
        lv_hit_test_info_t *test = lv_event_get_hit_test_info(event);
        const lv_point_t point = in_layout(widget, *test->point);
        test->res = widget->script.touch->hits(widget->layout, point.x, point.y);
        return;
    }
    const bool is_lost =
        code == LV_EVENT_PRESS_LOST || code == LV_EVENT_INDEV_RESET || code == LV_EVENT_DELETE;
    const bool is_pointer =
        type == LV_INDEV_TYPE_POINTER &&
        (code == LV_EVENT_PRESSED || code == LV_EVENT_PRESSING || code == LV_EVENT_RELEASED ||
         code == LV_EVENT_HOVER_OVER || code == LV_EVENT_ROTARY);
    /* The events of a child can bubble up to here. */
    if (!(is_lost || is_pointer || code == LV_EVENT_KEY) ||
        lv_event_get_target(event) != widget->obj)
        return;
    morf__lvgl_enter(widget);
    if (is_lost)
        cancel_press(widget);
    else if (is_pointer && morf__lvgl_catch_up(widget))
        take_pointer(widget, event, indev);
    else if (!is_pointer && morf__lvgl_catch_up(widget))
        take_key(widget, lv_event_get_key(event), type == LV_INDEV_TYPE_ENCODER);
    morf__lvgl_leave(widget);
}
