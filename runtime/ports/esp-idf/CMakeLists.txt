# Written by `morf runtime`: it makes this folder an ESP-IDF component.
idf_component_register(SRC_DIRS . INCLUDE_DIRS . REQUIRES esp_lcd PRIV_REQUIRES esp_timer)

# For `--with lvgl`. The second is LVGL's name when it comes from the component registry.
idf_component_optional_requires(PUBLIC lvgl lvgl__lvgl)
