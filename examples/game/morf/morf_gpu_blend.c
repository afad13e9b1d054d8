/* The GS's blends and tints, as passes in a GPU's.
 *
 * Any of the GS's equations is s Cs + d Cd, where s and d lie between -2 and 3. A GPU's factors lie
 * between 0 and 1, so in general it takes a few steps: the target is darkened, the source is added
 * or subtracted, and the result is brightened. The usual blends take one. */
#include "morf_gpu_parts.h"

enum step {
    AS_IT_IS,
    DARKEN,
    INVERT, /* s Cs - d Cd is (1 - d Cd) - (1 - s Cs) */
    ADD,
    SUBTRACT,
    BRIGHTEN, /* by up to 2 */
    BRIGHTEN_MORE,
    STEPS
};

/* In `step`: a clear texel is drawn like any other. */
#define DRAWS_CLEAR 0x80U
#define FACTOR_BITS MORF_BLEND(0, 0, 3, 0)
#define BLEND_DARKEN MORF_BLEND(MORF_ZERO, MORF_CD, MORF_AS, MORF_CD)

static unsigned channel(morf__rgba color, int index)
{
    return color >> 8 * index & 0xFF;
}

morf__rgba morf__gpu_tinted(morf__rgba texel, morf__rgba color)
{
    morf__rgba result = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t product = channel(texel, i) * channel(color, i) >> 7;
        result |= (product < 255 ? product : 255) << 8 * i;
    }
    return result;
}

/* From 128 for 1 to 255. */
static uint8_t widened(int32_t level)
{
    return (uint8_t)((morf__lesser(level, 128) * 255 + 64) >> 7);
}

/* In 1/128. */
struct factors {
    int32_t source, target;
    int32_t gain; /* by which both are divided until the last steps */
};

static int32_t factor_of(unsigned blend, unsigned term, int32_t c)
{
    return (((blend & 3) == term) - ((blend >> 2 & 3) == term)) * c + (blend >> 6 == term) * 128;
}

static struct factors factors_at(const morf__gpu_coat *coat, int32_t alpha)
{
    int32_t c = (coat->blend & FACTOR_BITS) == 0 ? alpha : coat->fix;
    struct factors it = {factor_of(coat->blend, MORF_CS, c), factor_of(coat->blend, MORF_CD, c), 0};
    if (it.source <= 0 && it.target <= 0)
        it.source = it.target = 0;
    it.gain = morf__greater(128, morf__greater(it.target, -it.target));
    if (it.target < 0)
        it.gain = morf__greater(it.gain, it.source);
    return it;
}

static bool is_needed(enum step step, struct factors it)
{
    switch (step) {
    case DARKEN:
        return it.target != it.gain && it.target != -it.gain;
    case INVERT:
        return it.target < 0;
    case ADD:
        return it.source > 0 && it.target >= 0;
    case SUBTRACT:
        return it.source < 0 || it.target < 0;
    default:
        return it.gain > (step == BRIGHTEN ? 128 : 256);
    }
}

/* value * |factor| / gain, as a byte. */
static uint8_t share(uint32_t value, int32_t factor, int32_t gain)
{
    uint32_t part =
        morf__divide(value * morf__distance(factor, 0) + (uint32_t)gain / 2, (uint32_t)gain);
    return (uint8_t)(part < 255 ? part : 255);
}

static morf_color stepped(enum step step, struct factors it, morf__rgba source)
{
    uint8_t rgb[3];
    if (step == DARKEN)
        return (morf_color){0, 0, 0, (uint8_t)(255 - share(255, it.target, it.gain))};
    for (int i = 0; i < 3; i++) {
        if (step == ADD || step == SUBTRACT)
            rgb[i] = (uint8_t)(share(channel(source, i), it.source, it.gain) ^
                               (it.target < 0 ? 255 : 0));
        else if (step == BRIGHTEN_MORE)
            rgb[i] = widened(it.gain / 2 - 128);
        else
            rgb[i] = step == INVERT ? 255 : widened(it.gain - 128);
    }
    return (morf_color){rgb[0], rgb[1], rgb[2], 255};
}

morf_color morf__gpu_coated(const morf__gpu_coat *coat, morf__rgba texel)
{
    const enum step step = (enum step)(coat->step & ~DRAWS_CLEAR);
    if (coat->hardens != 0)
        texel = (texel & 0xFFFFFF) | (channel(texel, 3) * coat->hardens >= 128 ? 0x80000000U : 0);
    if (coat->tint != MORF__NEUTRAL)
        texel = morf__gpu_tinted(texel, coat->tint);
    const int32_t alpha = (int32_t)channel(texel, 3);
    if (step == AS_IT_IS)
        return (morf_color){(uint8_t)texel, (uint8_t)(texel >> 8), (uint8_t)(texel >> 16),
                            widened(alpha)};
    struct factors factors = factors_at(coat, alpha);
    bool is_drawn = (alpha > 0 || coat->step & DRAWS_CLEAR) && is_needed(step, factors);
    return is_drawn ? stepped(step, factors, texel) : (morf_color){0, 0, 0, 0};
}

bool morf__gpu_is_bare(const morf__gpu_coat *coat)
{
    return coat->step == AS_IT_IS && coat->tint == MORF__NEUTRAL;
}

bool morf__gpu_filters_alike(const morf__gpu_coat *coat, morf__rgba most, unsigned least_alpha)
{
    for (int i = 0; i < 3; i++)
        if (channel(most, i) * channel(coat->tint, i) >> 7 > 255)
            return false;
    return coat->step == AS_IT_IS && (coat->hardens == 0 || least_alpha * coat->hardens >= 128);
}

/* The vertices carry as much of the colour as they can, so that it may change with no upload. */
static void plan_one_pass(morf__gpu_pass *pass, const morf__brush *brush, bool is_neutral)
{
    uint8_t vertex[4];
    pass->coat.tint = 0;
    for (int i = 0; i < 4; i++) {
        unsigned wanted = brush->blend == BLEND_DARKEN && i < 3 ? 0 : channel(brush->color, i);
        bool is_white = is_neutral && i < 3;
        pass->coat.tint |= (is_white ? 255U : wanted > 128 ? wanted : 128U) << 8 * i;
        vertex[i] = is_white ? (uint8_t)wanted : widened((int32_t)wanted);
    }
    pass->color = (morf_color){vertex[0], vertex[1], vertex[2], vertex[3]};
    pass->blend = brush->blend == MORF_BLEND_ADD   ? MORF_GPU_ADD
                  : brush->blend == MORF_BLEND_SUB ? MORF_GPU_SUBTRACT
                                                   : MORF_GPU_NORMAL;
}

static unsigned plan_steps(morf__gpu_pass *passes, const morf__brush *brush, uint8_t hardens,
                           int32_t least, int32_t most)
{
    static const enum morf_gpu_blend blends[STEPS] = {
        [DARKEN] = MORF_GPU_NORMAL,     [INVERT] = MORF_GPU_INVERT,
        [ADD] = MORF_GPU_ADD,           [SUBTRACT] = MORF_GPU_SUBTRACT,
        [BRIGHTEN] = MORF_GPU_BRIGHTEN, [BRIGHTEN_MORE] = MORF_GPU_BRIGHTEN};
    morf__gpu_coat coat = {brush->color, 0, brush->blend, brush->fix, hardens};
    unsigned count = 0;
    for (unsigned step = DARKEN; step < STEPS; step++) {
        /* A factor changes sign only at 128. */
        const int32_t alphas[3] = {least, morf__clamp(128, least, most), most};
        bool is_used = false;
        for (int i = 0; i < 3; i++)
            is_used = is_used || is_needed((enum step)step, factors_at(&coat, alphas[i]));
        coat.step = (uint8_t)(step | (least == 0 ? DRAWS_CLEAR : 0));
        if (is_used)
            passes[count++] = (morf__gpu_pass){coat, {255, 255, 255, 255}, blends[step]};
    }
    return count;
}

static unsigned plan_brush(morf__gpu_pass *passes, const morf__brush *brush,
                           enum morf__gpu_source source, uint8_t hardens, unsigned most_alpha)
{
    const int32_t most = morf__lesser((int32_t)(most_alpha * channel(brush->color, 3) >> 7), 255);
    const bool is_usual = brush->blend == MORF_BLEND_NORMAL || brush->blend == MORF_BLEND_ADD ||
                          brush->blend == MORF_BLEND_SUB || brush->blend == BLEND_DARKEN;
    if (most == 0 && (is_usual || source != MORF__GPU_SOLID))
        return 0;
    /* The coat can take an alpha above 128 only if the vertex makes none of it less. */
    if (!is_usual || most > 128 || most_alpha > 128)
        return plan_steps(passes, brush, hardens, source == MORF__GPU_SOLID ? most : 1, most);
    passes->coat = (morf__gpu_coat){0, AS_IT_IS, 0, 0, hardens};
    plan_one_pass(passes, brush, source == MORF__GPU_SOLID || source == MORF__GPU_COVERAGE);
    return 1;
}

static void refuse(morf_gpu *gpu, const morf_prim *prim)
{
    if (!gpu->refused)
        gpu->refused = prim;
}

unsigned morf__gpu_plan(morf_gpu *gpu, const morf_prim *prim, morf__rgba color,
                        enum morf__gpu_source source, unsigned most_alpha,
                        morf__gpu_pass passes[MORF__GPU_PASSES])
{
    morf_prim look = {.kind = MORF_PRIM_SPRITE, .blend = prim->blend, .fix = prim->fix};
    morf__put_rgba(&look.color.r, color);
    uint8_t hardens = 0;
    if (source == MORF__GPU_IMAGE && morf__ignores_alpha(prim)) {
        hardens = look.color.a;
        most_alpha = hardens > 0 ? 128 : 0;
    }
    unsigned count = 0;
    for (unsigned pass = 0, brushes = 1; pass < brushes; pass++) {
        morf__brush brush;
        brushes = morf__smooth_brush(&brush, &look, pass);
        if ((brush.blend & FACTOR_BITS) == MORF_BLEND(0, 0, MORF_AD, 0)) {
            brush.fix = 128;
            if ((brush.blend & 3) != (brush.blend >> 2 & 3))
                refuse(gpu, prim);
        }
        count += plan_brush(passes + count, &brush, source, hardens, most_alpha);
    }
    for (unsigned i = 0; i < count; i++) {
        if (gpu->setup.missing_blends >> passes[i].blend & 1) {
            refuse(gpu, prim);
            return 0;
        }
    }
    return count;
}
