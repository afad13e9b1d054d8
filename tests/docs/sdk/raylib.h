/* Stands in for raylib's header: only what docs/gpu-apis.md uses. */
typedef struct {
    unsigned id;
    int width, height, mipmaps, format;
} Texture2D;
enum { PIXELFORMAT_UNCOMPRESSED_R8G8B8A8, TEXTURE_FILTER_POINT, TEXTURE_FILTER_BILINEAR };
enum { BLEND_CUSTOM };
void BeginScissorMode(int x, int y, int width, int height);
void EndScissorMode(void);
void BeginBlendMode(int mode);
void EndBlendMode(void);
void SetTextureFilter(Texture2D texture, int filter);
int GetScreenWidth(void);
int GetScreenHeight(void);
