/* A stand-in for LVGL: the names that the port and its tests use, with values of our own. */
#ifndef TESTS_PORTS_LVGL_H
#define TESTS_PORTS_LVGL_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LVGL_VERSION_MAJOR 9
#define LVGL_VERSION_MINOR 5
#define LV_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LV_MAX(a, b) ((a) > (b) ? (a) : (b))
#define LV_LOG_WARN(...) ((void)0)
#define lv_memcpy memcpy

/* clang-format off */
enum { LV_DEF_REFR_PERIOD = 33, LV_SIZE_CONTENT = -1, LV_PART_MAIN = 0, LV_OBJ_CLASS_EDITABLE_TRUE = 1,
       LV_OBJ_POINT_TRANSFORM_FLAG_INVERSE_RECURSIVE = 1 };
enum { LV_OPA_MIN = 2, LV_OPA_MAX = 253, LV_OPA_COVER = 255 };
enum { LV_KEY_UP = 1, LV_KEY_DOWN, LV_KEY_LEFT, LV_KEY_RIGHT, LV_KEY_NEXT, LV_KEY_PREV, LV_KEY_ENTER,
       LV_KEY_ESC };
enum { LV_STATE_HOVERED = 1, LV_STATE_DISABLED = 2, LV_STATE_FOCUS_KEY = 4 };
enum { LV_OBJ_FLAG_HIDDEN = 1, LV_OBJ_FLAG_CLICKABLE = 2, LV_OBJ_FLAG_SCROLLABLE = 4,
       LV_OBJ_FLAG_ADV_HITTEST = 8, LV_OBJ_FLAG_PRESS_LOCK = 16, LV_OBJ_FLAG_SCROLL_ON_FOCUS = 32,
       LV_OBJ_FLAG_SCROLL_CHAIN = 64, LV_OBJ_FLAG_GESTURE_BUBBLE = 128 };
typedef enum { LV_RESULT_INVALID, LV_RESULT_OK } lv_result_t;
typedef enum { LV_INDEV_STATE_RELEASED, LV_INDEV_STATE_PRESSED } lv_indev_state_t;
typedef enum { LV_INDEV_TYPE_NONE, LV_INDEV_TYPE_POINTER, LV_INDEV_TYPE_KEYPAD,
               LV_INDEV_TYPE_ENCODER } lv_indev_type_t;
typedef enum { LV_COLOR_FORMAT_RGB565, LV_COLOR_FORMAT_RGB565_SWAPPED, LV_COLOR_FORMAT_RGB888,
               LV_COLOR_FORMAT_XRGB8888, LV_COLOR_FORMAT_ARGB8888,
               LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED, LV_COLOR_FORMAT_L8,
               LV_COLOR_FORMAT_I1 } lv_color_format_t;
typedef enum { LV_EVENT_DRAW_MAIN, LV_EVENT_GET_SELF_SIZE, LV_EVENT_SIZE_CHANGED,
               LV_EVENT_STYLE_CHANGED, LV_EVENT_HIT_TEST, LV_EVENT_PRESSED, LV_EVENT_PRESSING,
               LV_EVENT_RELEASED, LV_EVENT_PRESS_LOST, LV_EVENT_INDEV_RESET, LV_EVENT_HOVER_OVER,
               LV_EVENT_ROTARY, LV_EVENT_KEY, LV_EVENT_DELETE } lv_event_code_t;

typedef uint8_t lv_opa_t;
typedef uint32_t lv_color_t;
typedef struct { int32_t x, y; } lv_point_t;
typedef struct { int32_t x1, y1, x2, y2; } lv_area_t; /* the second corner is inside */
typedef struct { struct { uint32_t stride; } header; uint8_t *data; } lv_draw_buf_t;
/* clang-format on */

typedef struct {
    lv_draw_buf_t *draw_buf;
    lv_area_t buf_area, _clip_area;
    lv_color_format_t color_format;
    void *draw_task_head;
} lv_layer_t;

typedef struct lv_obj_t lv_obj_t;
typedef struct lv_obj_class_t lv_obj_class_t;
typedef struct lv_event_t lv_event_t;
typedef struct lv_group_t lv_group_t;
typedef struct lv_indev_t lv_indev_t;
typedef struct lv_timer_t lv_timer_t;
typedef struct lv_hit_test_info_t lv_hit_test_info_t;
extern const lv_obj_class_t lv_obj_class;

void *lv_malloc(size_t size);
void *lv_malloc_zeroed(size_t size);
void lv_free(void *memory);
uint32_t lv_tick_get(void);
lv_timer_t *lv_timer_create(void (*call)(lv_timer_t *), uint32_t period, void *data);
void *lv_timer_get_user_data(lv_timer_t *timer);
void lv_timer_delete(lv_timer_t *timer);

int32_t lv_area_get_width(const lv_area_t *area);
int32_t lv_area_get_height(const lv_area_t *area);
void lv_area_move(lv_area_t *area, int32_t dx, int32_t dy);

lv_obj_t *lv_screen_active(void);
lv_obj_t *lv_obj_class_create_obj(const lv_obj_class_t *type, lv_obj_t *parent);
void lv_obj_class_init_obj(lv_obj_t *obj);
void lv_obj_delete(lv_obj_t *obj);
lv_obj_t *lv_obj_get_parent(const lv_obj_t *obj);
void lv_obj_add_flag(lv_obj_t *obj, unsigned flag);
void lv_obj_remove_flag(lv_obj_t *obj, unsigned flag);
void lv_obj_add_state(lv_obj_t *obj, unsigned state);
bool lv_obj_has_state(const lv_obj_t *obj, unsigned state);
bool lv_obj_is_visible(const lv_obj_t *obj);
void lv_obj_center(lv_obj_t *obj);
void lv_obj_set_pos(lv_obj_t *obj, int32_t x, int32_t y);
void lv_obj_set_size(lv_obj_t *obj, int32_t width, int32_t height);
bool lv_obj_refresh_self_size(lv_obj_t *obj);
void lv_obj_get_content_coords(const lv_obj_t *obj, lv_area_t *area);
void lv_obj_transform_point(const lv_obj_t *obj, lv_point_t *point, int flags);
void lv_obj_invalidate(const lv_obj_t *obj);
void lv_obj_invalidate_area(const lv_obj_t *obj, const lv_area_t *area);
void lv_obj_set_style_opa(lv_obj_t *obj, lv_opa_t opacity, unsigned selector);
lv_opa_t lv_obj_get_style_opa_recursive(const lv_obj_t *obj, unsigned part);
void lv_obj_set_style_outline_width(lv_obj_t *obj, int32_t width, unsigned selector);
void lv_obj_set_style_outline_color(lv_obj_t *obj, lv_color_t color, unsigned selector);
lv_color_t lv_theme_get_color_primary(lv_obj_t *obj);
lv_group_t *lv_group_get_default(void);
void lv_group_add_obj(lv_group_t *group, lv_obj_t *obj);

lv_result_t lv_obj_event_base(const lv_obj_class_t *type, lv_event_t *event);
lv_event_code_t lv_event_get_code(lv_event_t *event);
void *lv_event_get_target(lv_event_t *event);
void *lv_event_get_current_target(lv_event_t *event);
void *lv_event_get_param(lv_event_t *event);
lv_layer_t *lv_event_get_layer(lv_event_t *event);
lv_hit_test_info_t *lv_event_get_hit_test_info(lv_event_t *event);
uint32_t lv_event_get_key(lv_event_t *event);
int32_t lv_event_get_rotary_diff(lv_event_t *event);

lv_indev_t *lv_indev_active(void);
lv_indev_t *lv_indev_get_next(lv_indev_t *indev);
lv_indev_type_t lv_indev_get_type(const lv_indev_t *indev);
lv_indev_state_t lv_indev_get_state(const lv_indev_t *indev);
void lv_indev_get_point(const lv_indev_t *indev, lv_point_t *point);
lv_obj_t *lv_indev_get_scroll_obj(const lv_indev_t *indev);

void lv_draw_dispatch_wait_for_request(void);
void lv_draw_dispatch(void);
void *lv_draw_layer_alloc_buf(lv_layer_t *layer);
void *lv_draw_layer_go_to_xy(lv_layer_t *layer, int32_t x, int32_t y);
void lv_draw_buf_invalidate_cache(const lv_draw_buf_t *buffer, const lv_area_t *area);
void lv_draw_buf_flush_cache(const lv_draw_buf_t *buffer, const lv_area_t *area);

#endif
