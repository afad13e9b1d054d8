/* Stands in for ps2sdk's header: only what docs/ps2.md calls. */
enum { DMA_CHANNEL_GIF = 2 };
int dma_channel_send_normal(int channel, void *data, int qwords, int flags, int scratchpad);
int dma_channel_wait(int channel, int timeout);
