/* Stands in for ps2sdk's header: only what docs/ps2.md calls. */
enum { GRAPH_ALIGN_PAGE = 2048 };
int graph_vram_allocate(int width, int height, int format, int alignment);
void graph_wait_vsync(void);
