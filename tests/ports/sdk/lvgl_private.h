/* A stand-in for LVGL's private header. */
#ifndef TESTS_PORTS_LVGL_PRIVATE_H
#define TESTS_PORTS_LVGL_PRIVATE_H

#include "lvgl.h"

struct lv_obj_class_t {
    const lv_obj_class_t *base_class;
    void (*destructor_cb)(const lv_obj_class_t *type, lv_obj_t *obj);
    void (*event_cb)(const lv_obj_class_t *type, lv_event_t *event);
    const char *name;
    int32_t width_def, height_def;
    unsigned editable, instance_size;
};

struct lv_obj_t {
    const lv_obj_class_t *type;
    lv_area_t coords;
    unsigned flags, state;
    lv_opa_t opacity;
};

struct lv_hit_test_info_t {
    const lv_point_t *point;
    bool res;
};

bool lv_area_intersect(lv_area_t *common, const lv_area_t *a, const lv_area_t *b);

enum { LV_LAYER_TYPE_NONE, LV_LAYER_TYPE_TRANSFORM };
int lv_obj_get_layer_type(const lv_obj_t *obj);

#endif
