/* A model of LVGL with room for one widget. Like LVGL, it draws in bands, and queues the filling of
 * the ground under the widget. */
#include <assert.h>
#include <stdlib.h>

#include "lvgl_private.h"
#include "lvgl_rig.h"

struct lv_event_t {
    lv_event_code_t code;
    void *param;
};

struct lv_indev_t {
    lv_indev_type_t type;
    lv_indev_state_t state;
    lv_point_t point;
};

struct lv_timer_t {
    void (*call)(lv_timer_t *);
    void *data;
};

enum { STRIDE = RIG_WIDTH * 4, INVALID_MAX = 32 };

static const lv_area_t whole = {0, 0, RIG_WIDTH - 1, RIG_HEIGHT - 1};
const lv_obj_class_t lv_obj_class;

static struct model {
    lv_obj_t screen, *obj;
    lv_timer_t *timer;
    lv_indev_t mouse, *active;
    bool has_press;
    uint32_t now;
    int allocations, allowed;
    lv_area_t invalid[INVALID_MAX];
    int invalid_count, bits;
    uint8_t ground[4], frame[RIG_HEIGHT][STRIDE];
    lv_layer_t layer;
} lv;

static void send_event(lv_indev_t *from, lv_event_code_t code, void *param)
{
    lv_event_t event = {code, param};
    lv_indev_t *before = lv.active;
    lv.active = from;
    if (lv.obj)
        lv.obj->type->event_cb(lv.obj->type, &event);
    lv.active = before;
}

void *lv_malloc(size_t size)
{
    if (lv.allowed == 0)
        return NULL;
    lv.allowed--;
    lv.allocations++;
    return calloc(1, size);
}

void lv_free(void *memory)
{
    lv.allocations -= memory != NULL;
    free(memory);
}

lv_timer_t *lv_timer_create(void (*call)(lv_timer_t *), uint32_t period, void *data)
{
    (void)period;
    lv.timer = lv_malloc(sizeof *lv.timer);
    if (lv.timer)
        *lv.timer = (lv_timer_t){call, data};
    return lv.timer;
}

bool lv_area_intersect(lv_area_t *common, const lv_area_t *a, const lv_area_t *b)
{
    *common = (lv_area_t){LV_MAX(a->x1, b->x1), LV_MAX(a->y1, b->y1), LV_MIN(a->x2, b->x2),
                          LV_MIN(a->y2, b->y2)};
    return common->x1 <= common->x2 && common->y1 <= common->y2;
}

void lv_area_move(lv_area_t *area, int32_t dx, int32_t dy)
{
    *area = (lv_area_t){area->x1 + dx, area->y1 + dy, area->x2 + dx, area->y2 + dy};
}

lv_obj_t *lv_obj_class_create_obj(const lv_obj_class_t *type, lv_obj_t *parent)
{
    (void)parent;
    lv.obj = lv_malloc(type->instance_size);
    if (lv.obj)
        *lv.obj = (lv_obj_t){type, {0, 0, -1, -1}, LV_OBJ_FLAG_CLICKABLE, 0, LV_OPA_COVER};
    return lv.obj;
}

void lv_obj_delete(lv_obj_t *obj)
{
    send_event(lv.active, LV_EVENT_DELETE, NULL);
    lv_obj_invalidate(obj);
    obj->type->destructor_cb(obj->type, obj);
    lv_free(obj);
    lv.obj = NULL;
}

void lv_obj_invalidate_area(const lv_obj_t *obj, const lv_area_t *area)
{
    lv_area_t *invalid = &lv.invalid[lv.invalid_count];
    assert(lv.invalid_count < INVALID_MAX);
    if (!lv_area_intersect(invalid, area, &obj->coords) ||
        !lv_area_intersect(invalid, invalid, &whole))
        return;
    if (lv.bits == 1) {
        invalid->x1 &= ~7;
        invalid->x2 |= 7;
    }
    lv.invalid_count++;
}

void lv_obj_set_pos(lv_obj_t *obj, int32_t x, int32_t y)
{
    lv_obj_invalidate(obj);
    lv_area_move(&obj->coords, x - obj->coords.x1, y - obj->coords.y1);
    lv_obj_invalidate(obj);
}

void lv_obj_set_size(lv_obj_t *obj, int32_t width, int32_t height)
{
    lv_obj_invalidate(obj);
    obj->coords.x2 = obj->coords.x1 + width - 1;
    obj->coords.y2 = obj->coords.y1 + height - 1;
    send_event(NULL, LV_EVENT_SIZE_CHANGED, NULL);
    lv_obj_invalidate(obj);
}

bool lv_obj_refresh_self_size(lv_obj_t *obj)
{
    lv_point_t size = {0, 0};
    send_event(NULL, LV_EVENT_GET_SELF_SIZE, &size);
    lv_obj_set_size(obj, size.x, size.y);
    return true;
}

void lv_draw_dispatch(void)
{
    const lv_draw_buf_t *buffer = lv.layer.draw_buf;
    const size_t size = buffer->header.stride * (size_t)lv_area_get_height(&lv.layer.buf_area);
    for (size_t i = 0; lv.layer.draw_task_head && i < size; i++)
        buffer->data[i] = lv.ground[i % (size_t)((lv.bits + 7) / 8)];
    lv.layer.draw_task_head = NULL;
}

/* clang-format off */
void *lv_malloc_zeroed(size_t size) { return lv_malloc(size); }
uint32_t lv_tick_get(void) { return lv.now; }
void *lv_timer_get_user_data(lv_timer_t *timer) { return timer->data; }
void lv_timer_delete(lv_timer_t *timer) { lv_free(timer), lv.timer = NULL; }
int32_t lv_area_get_width(const lv_area_t *area) { return area->x2 - area->x1 + 1; }
int32_t lv_area_get_height(const lv_area_t *area) { return area->y2 - area->y1 + 1; }
lv_obj_t *lv_screen_active(void) { return &lv.screen; }
lv_obj_t *lv_obj_get_parent(const lv_obj_t *obj) { return obj == lv.obj ? &lv.screen : NULL; }
int lv_obj_get_layer_type(const lv_obj_t *obj) { return (void)obj, LV_LAYER_TYPE_NONE; }
void lv_obj_class_init_obj(lv_obj_t *obj) { (void)obj, send_event(NULL, LV_EVENT_STYLE_CHANGED, NULL); }
void lv_obj_add_flag(lv_obj_t *obj, unsigned flag) { obj->flags |= flag, lv_obj_invalidate(obj); }
void lv_obj_remove_flag(lv_obj_t *obj, unsigned flag) { obj->flags &= ~flag, lv_obj_invalidate(obj); }
void lv_obj_add_state(lv_obj_t *obj, unsigned state) { obj->state |= state; }
bool lv_obj_has_state(const lv_obj_t *obj, unsigned state) { return obj->state & state; }
bool lv_obj_is_visible(const lv_obj_t *obj) { return !(obj->flags & LV_OBJ_FLAG_HIDDEN); }
void lv_obj_get_content_coords(const lv_obj_t *obj, lv_area_t *area) { *area = obj->coords; }
void lv_obj_transform_point(const lv_obj_t *obj, lv_point_t *point, int flags) { (void)obj, (void)point, (void)flags; }
void lv_obj_invalidate(const lv_obj_t *obj) { lv_obj_invalidate_area(obj, &whole); }
void lv_obj_set_style_opa(lv_obj_t *obj, lv_opa_t opacity, unsigned selector) { (void)selector, obj->opacity = opacity; }
lv_opa_t lv_obj_get_style_opa_recursive(const lv_obj_t *obj, unsigned part) { return (void)part, obj->opacity; }
void lv_obj_set_style_outline_width(lv_obj_t *obj, int32_t width, unsigned selector) { (void)obj, (void)width, (void)selector; }
void lv_obj_set_style_outline_color(lv_obj_t *obj, lv_color_t color, unsigned selector) { (void)obj, (void)color, (void)selector; }
lv_color_t lv_theme_get_color_primary(lv_obj_t *obj) { return (void)obj, 0; }
lv_group_t *lv_group_get_default(void) { return NULL; }
void lv_group_add_obj(lv_group_t *group, lv_obj_t *obj) { (void)group, (void)obj; }
lv_result_t lv_obj_event_base(const lv_obj_class_t *type, lv_event_t *event) { return (void)type, (void)event, LV_RESULT_OK; }
lv_event_code_t lv_event_get_code(lv_event_t *event) { return event->code; }
void *lv_event_get_target(lv_event_t *event) { return (void)event, lv.obj; }
void *lv_event_get_current_target(lv_event_t *event) { return lv_event_get_target(event); }
void *lv_event_get_param(lv_event_t *event) { return event->param; }
lv_layer_t *lv_event_get_layer(lv_event_t *event) { return event->param; }
lv_hit_test_info_t *lv_event_get_hit_test_info(lv_event_t *event) { return event->param; }
uint32_t lv_event_get_key(lv_event_t *event) { return *(uint32_t *)event->param; }
int32_t lv_event_get_rotary_diff(lv_event_t *event) { return *(int32_t *)event->param; }
lv_indev_t *lv_indev_active(void) { return lv.active; }
lv_indev_t *lv_indev_get_next(lv_indev_t *indev) { return indev ? NULL : &lv.mouse; }
lv_indev_type_t lv_indev_get_type(const lv_indev_t *indev) { return indev ? indev->type : LV_INDEV_TYPE_NONE; }
lv_indev_state_t lv_indev_get_state(const lv_indev_t *indev) { return indev->state; }
void lv_indev_get_point(const lv_indev_t *indev, lv_point_t *point) { *point = indev->point; }
lv_obj_t *lv_indev_get_scroll_obj(const lv_indev_t *indev) { return (void)indev, NULL; }
void lv_draw_dispatch_wait_for_request(void) {}
void *lv_draw_layer_alloc_buf(lv_layer_t *layer) { return layer->draw_buf->data; }
void *lv_draw_layer_go_to_xy(lv_layer_t *layer, int32_t x, int32_t y) { return (void)x, (void)y, layer->draw_buf->data; }
void lv_draw_buf_invalidate_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) { (void)buffer, (void)area; }
void lv_draw_buf_flush_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) { (void)buffer, (void)area; }
/* clang-format on */

static void redraw(lv_area_t band)
{
    const size_t stride = (size_t)(lv_area_get_width(&band) * lv.bits / 8);
    lv_draw_buf_t buffer = {{(uint32_t)stride}, malloc(stride * (size_t)lv_area_get_height(&band))};
    lv.layer = (lv_layer_t){&buffer, band, band, lv.layer.color_format, &lv.screen};
    if (lv.obj && lv_obj_is_visible(lv.obj))
        send_event(NULL, LV_EVENT_DRAW_MAIN, &lv.layer);
    lv_draw_dispatch();
    for (int y = band.y1; y <= band.y2; y++)
        memcpy(&lv.frame[y][band.x1 * lv.bits / 8], buffer.data + (size_t)(y - band.y1) * stride,
               stride);
    free(buffer.data);
    lv.layer.draw_buf = NULL;
}

void rig_start(lv_color_format_t format, const uint8_t *ground, int bits)
{
    /* The clock is about to wrap. */
    lv = (struct model){.mouse = {.type = LV_INDEV_TYPE_POINTER},
                        .now = UINT32_MAX - 200,
                        .allowed = -1,
                        .invalid = {whole},
                        .invalid_count = 1,
                        .bits = bits,
                        .layer = {.color_format = format}};
    memcpy(lv.ground, ground, (size_t)(bits + 7) / 8);
}

void rig_stop(void)
{
    if (lv.obj)
        lv_obj_delete(lv.obj);
    assert(lv.allocations == 0);
}

int rig_run(uint32_t milliseconds)
{
    int pixels = 0;
    lv.now += milliseconds;
    if (lv.timer)
        lv.timer->call(lv.timer);
    for (; lv.invalid_count > 0; lv.invalid_count--) {
        const lv_area_t area = lv.invalid[lv.invalid_count - 1];
        for (int32_t y = area.y1; y <= area.y2; y += RIG_BAND_ROWS)
            redraw((lv_area_t){area.x1, y, area.x2, LV_MIN(y + RIG_BAND_ROWS - 1, area.y2)});
        pixels += lv_area_get_width(&area) * lv_area_get_height(&area);
    }
    return pixels;
}

const uint8_t *rig_row(int y)
{
    return lv.frame[y];
}

void rig_point(int x, int y, bool down)
{
    const bool was_down = lv.mouse.state == LV_INDEV_STATE_PRESSED;
    lv_hit_test_info_t test = {&lv.mouse.point, false};
    lv.mouse.point = (lv_point_t){x, y};
    lv.mouse.state = down ? LV_INDEV_STATE_PRESSED : LV_INDEV_STATE_RELEASED;
    if (!lv.obj || lv.obj->state & LV_STATE_DISABLED)
        return;
    if (was_down) {
        if (lv.has_press)
            send_event(&lv.mouse, down ? LV_EVENT_PRESSING : LV_EVENT_RELEASED, NULL);
        return;
    }
    send_event(&lv.mouse, LV_EVENT_HIT_TEST, &test);
    lv.has_press = test.res && down;
    lv.obj->state = test.res ? LV_STATE_HOVERED : 0;
    if (test.res)
        send_event(&lv.mouse, down ? LV_EVENT_PRESSED : LV_EVENT_HOVER_OVER, NULL);
}

void rig_wheel(int notches)
{
    send_event(&lv.mouse, LV_EVENT_ROTARY, &(int32_t){notches});
}

void rig_key(uint32_t key)
{
    send_event(&(lv_indev_t){.type = LV_INDEV_TYPE_KEYPAD}, LV_EVENT_KEY, &key);
}

void rig_turn(int steps)
{
    uint32_t key = steps < 0 ? LV_KEY_LEFT : LV_KEY_RIGHT;
    for (int i = 0; i < abs(steps); i++)
        send_event(&(lv_indev_t){.type = LV_INDEV_TYPE_ENCODER}, LV_EVENT_KEY, &key);
}

void rig_limit_allocations(int count)
{
    lv.allowed = count;
}
