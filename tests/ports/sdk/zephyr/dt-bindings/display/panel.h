/* A stand-in for Zephyr's header. The port asks only which of these exist. */
#pragma once

#ifndef OLD_ZEPHYR
#define PANEL_PIXEL_FORMAT_RGB_565X
#define PANEL_PIXEL_FORMAT_BGR_888
#define PANEL_PIXEL_FORMAT_XRGB_8888
#endif
#define PANEL_PIXEL_FORMAT_L_8
