/* A stand-in for Zephyr's header. */
#pragma once
#include <stdbool.h>

struct device;
bool device_is_ready(const struct device *device);

extern const struct device chosen_device;
#define DT_CHOSEN(role) chosen_device
#define DEVICE_DT_GET(node) (&(node))
