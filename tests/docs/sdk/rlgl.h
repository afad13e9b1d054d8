/* Stands in for raylib's header: only what docs/gpu-apis.md uses. */
enum { RL_ONE, RL_SRC_ALPHA, RL_DST_COLOR, RL_ONE_MINUS_SRC_ALPHA, RL_ONE_MINUS_SRC_COLOR };
enum { RL_ONE_MINUS_DST_COLOR, RL_FUNC_ADD, RL_FUNC_REVERSE_SUBTRACT, RL_TRIANGLES };
unsigned rlLoadTexture(const void *data, int width, int height, int format, int mipmaps);
void rlUpdateTexture(unsigned id, int x, int y, int width, int height, int format,
                     const void *data);
void rlSetTexture(unsigned id);
void rlSetBlendFactors(int source, int target, int equation);
void rlDisableBackfaceCulling(void);
void rlEnableBackfaceCulling(void);
void rlBegin(int mode);
void rlEnd(void);
void rlColor4ub(unsigned char r, unsigned char g, unsigned char b, unsigned char a);
void rlTexCoord2f(float u, float v);
void rlVertex2f(float x, float y);
