/* Stands in for gsKit's header: only what docs/ps2.md calls. */
typedef unsigned u32;
enum { DMA_CHANNEL_GIF = 2 };
void dmaKit_send(unsigned short channel, void *data, u32 qwords);
int dmaKit_wait(unsigned short channel, u32 timeout);
