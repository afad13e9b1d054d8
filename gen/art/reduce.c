/* Colour reduction: clusters are split where the error is greatest, and then settle by k-means.
 * It is all in integers, so that every machine makes the same palette. */
#include "art/colors.h"

#include <stdlib.h>
#include <string.h>

#include "art/picture.h"

enum { CHANNELS = 4, ROUNDS = 8 };

/* Most pixels have a colour that was seen a little before, which a table of this size remembers. */
enum { RECENT_BITS = 14 };

/* A cluster never mixes these. */
enum opacity { CLEAR, PARTIAL, OPAQUE };

struct sample {
    uint32_t bits, weight;
    uint8_t at[CHANNELS];
    uint8_t cluster;
};

struct cluster {
    uint64_t weight, sums[CHANNELS], squares[CHANNELS];
    uint8_t mean[CHANNELS];
    uint64_t error; /* along its worst channel, while clusters are split */
    unsigned worst_channel;
};

struct reduction {
    struct sample *samples; /* one for each colour, by rising bits */
    size_t sample_count;
    struct cluster clusters[LARGE_PALETTE];
    unsigned cluster_count;
    struct sample *recent[1 << RECENT_BITS];
};

/* The eye is keenest on green, and a step of alpha is twice one of colour in every channel. */
static const uint32_t importance[CHANNELS] = {3, 4, 2, 16};

static enum opacity opacity_of(uint8_t alpha)
{
    return alpha == 0 ? CLEAR : alpha < OPAQUE_ALPHA ? PARTIAL : OPAQUE;
}

static inline uint32_t distance(const uint8_t *a, const uint8_t *b)
{
    uint32_t sum = opacity_of(a[3]) == opacity_of(b[3]) ? 0 : 1U << 24;
    for (unsigned i = 0; i < CHANNELS; i++)
        sum += importance[i] * (uint32_t)((a[i] - b[i]) * (a[i] - b[i]));
    return sum;
}

uint32_t color_distance(morf_color a, morf_color b)
{
    return distance((const uint8_t *)&a, (const uint8_t *)&b);
}

static void tally(struct cluster *cluster, const struct sample *sample)
{
    cluster->weight += sample->weight;
    for (unsigned i = 0; i < CHANNELS; i++) {
        cluster->sums[i] += (uint64_t)sample->weight * sample->at[i];
        cluster->squares[i] += (uint64_t)sample->weight * sample->at[i] * sample->at[i];
    }
}

/* A cluster that has lost all its samples keeps its mean. */
static void measure(struct reduction *reduction)
{
    for (unsigned i = 0; i < reduction->cluster_count; i++)
        memset(&reduction->clusters[i], 0, offsetof(struct cluster, mean));
    for (size_t i = 0; i < reduction->sample_count; i++)
        tally(&reduction->clusters[reduction->samples[i].cluster], &reduction->samples[i]);
    for (unsigned i = 0; i < reduction->cluster_count; i++) {
        struct cluster *cluster = &reduction->clusters[i];
        for (unsigned c = 0; c < CHANNELS && cluster->weight; c++)
            cluster->mean[c] =
                (uint8_t)((cluster->sums[c] + cluster->weight / 2) / cluster->weight);
    }
}

static uint64_t mean_below(const struct cluster *cluster, unsigned channel)
{
    return cluster->weight ? cluster->sums[channel] / cluster->weight : 0;
}

/* About the mean rounded down, which is 0 only if all the samples agree. */
static uint64_t error_along(const struct cluster *cluster, unsigned channel)
{
    uint64_t mean = mean_below(cluster, channel);
    return importance[channel] * (cluster->squares[channel] + mean * mean * cluster->weight -
                                  2 * mean * cluster->sums[channel]);
}

static void find_error(struct cluster *cluster)
{
    cluster->error = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        uint64_t error = error_along(cluster, channel);
        if (error > cluster->error) {
            cluster->error = error;
            cluster->worst_channel = channel;
        }
    }
}

/* There are more colours than clusters, so one has two. */
static void split_worst(struct reduction *reduction)
{
    unsigned worst = 0;
    for (unsigned i = 1; i < reduction->cluster_count; i++)
        worst = reduction->clusters[i].error > reduction->clusters[worst].error ? i : worst;
    struct cluster *cluster = &reduction->clusters[worst];
    const unsigned channel = cluster->worst_channel;
    uint64_t cut = mean_below(cluster, channel);
    *cluster = (struct cluster){0};
    for (size_t i = 0; i < reduction->sample_count; i++) {
        struct sample *sample = &reduction->samples[i];
        if (sample->cluster != worst)
            continue;
        if (sample->at[channel] > cut)
            sample->cluster = (uint8_t)reduction->cluster_count;
        tally(&reduction->clusters[sample->cluster], sample);
    }
    find_error(cluster);
    find_error(&reduction->clusters[reduction->cluster_count++]);
}

struct neighbour {
    uint32_t distance;
    uint8_t cluster;
};

static int by_nearness(const void *a, const void *b)
{
    const struct neighbour *left = a, *right = b;
    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    return left->cluster - right->cluster;
}

/* Gives each sample its nearest cluster, and says whether any has changed. `near` has room for
 * every pair of clusters. */
static bool reassign(struct reduction *reduction, struct neighbour *near)
{
    const struct cluster *clusters = reduction->clusters;
    size_t count = reduction->cluster_count;
    uint32_t radii[LARGE_PALETTE] = {0};
    bool changed = false;
    for (size_t i = 0; i < reduction->sample_count; i++) {
        const struct sample *sample = &reduction->samples[i];
        uint32_t own = distance(sample->at, clusters[sample->cluster].mean);
        radii[sample->cluster] = own > radii[sample->cluster] ? own : radii[sample->cluster];
    }
    /* Only the neighbours that some sample will look at need sorting. */
    size_t listed[LARGE_PALETTE] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count && radii[i] > 0; j++) {
            int green = clusters[i].mean[1] - clusters[j].mean[1];
            if (importance[1] * (uint32_t)(green * green) >= 4 * radii[i])
                continue;
            uint32_t apart = distance(clusters[i].mean, clusters[j].mean);
            if (apart < 4 * radii[i])
                near[i * count + listed[i]++] = (struct neighbour){apart, (uint8_t)j};
        }
        qsort(near + i * count, listed[i], sizeof *near, by_nearness);
    }
    for (size_t i = 0; i < reduction->sample_count; i++) {
        struct sample *sample = &reduction->samples[i];
        const struct neighbour *others = near + sample->cluster * count;
        uint32_t own = distance(sample->at, clusters[sample->cluster].mean), least = own;
        size_t other_count = listed[sample->cluster];
        /* No mean that lies twice as far from its own as the sample does can be nearer. */
        for (size_t j = 0; j < other_count && others[j].distance < 4 * own; j++) {
            uint32_t other = distance(sample->at, clusters[others[j].cluster].mean);
            if (other < least) {
                least = other;
                sample->cluster = others[j].cluster;
                changed = true;
            }
        }
    }
    return changed;
}

static int by_sample_bits(const void *a, const void *b)
{
    uint32_t left = ((const struct sample *)a)->bits, right = ((const struct sample *)b)->bits;
    return (left > right) - (left < right);
}

static struct sample **recent_sample(struct reduction *reduction, uint32_t bits)
{
    return &reduction->recent[bits * 0x9E3779B1U >> (32 - RECENT_BITS)];
}

/* Starts a cluster for each opacity. The fainter a pixel is, the less it weighs. */
static void take_samples(struct reduction *reduction, const morf_color *pixels, size_t pixel_count)
{
    struct sample *samples = reduction->samples;
    size_t count = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        uint32_t bits = color_bits(pixels[i]);
        struct sample **recent = recent_sample(reduction, bits);
        if (!*recent || (*recent)->bits != bits) {
            *recent = &samples[count++];
            (*recent)->bits = bits;
            memcpy((*recent)->at, &pixels[i], CHANNELS);
        }
        (*recent)->weight += 1U + pixels[i].a / 16;
    }
    memset(reduction->recent, 0, sizeof reduction->recent);
    qsort(samples, count, sizeof *samples, by_sample_bits);
    struct sample *last = samples;
    for (size_t i = 1; i < count; i++) {
        if (samples[i].bits == last->bits) {
            last->weight += samples[i].weight;
            continue;
        }
        samples[i].cluster = last->cluster;
        if (opacity_of(samples[i].at[3]) != opacity_of(last->at[3]))
            samples[i].cluster++;
        *++last = samples[i];
    }
    reduction->sample_count = (size_t)(last - samples) + 1;
    reduction->cluster_count = last->cluster + 1U;
}

static void reduce(morf_color *pixels, size_t count, unsigned limit, unsigned rounds)
{
    struct color_set set = {0};
    color_set_add(&set, pixels, count);
    if (set.count <= limit)
        return;

    struct arena arena = {0};
    struct reduction *reduction = NEW(&arena, struct reduction, 1);
    reduction->samples = NEW(&arena, struct sample, count);
    take_samples(reduction, pixels, count);
    measure(reduction);
    for (unsigned i = 0; i < reduction->cluster_count; i++)
        find_error(&reduction->clusters[i]);
    while (reduction->cluster_count < limit)
        split_worst(reduction);
    struct neighbour *near = NEW(&arena, struct neighbour, (size_t)limit * limit);
    for (unsigned round = 0; round < rounds; round++) {
        measure(reduction);
        if (!reassign(reduction, near))
            break;
    }
    measure(reduction);

    for (size_t i = 0; i < count; i++) {
        struct sample wanted = {.bits = color_bits(pixels[i])};
        struct sample **recent = recent_sample(reduction, wanted.bits);
        if (!*recent || (*recent)->bits != wanted.bits)
            *recent = bsearch(&wanted, reduction->samples, reduction->sample_count, sizeof wanted,
                              by_sample_bits);
        memcpy(&pixels[i], reduction->clusters[(*recent)->cluster].mean, CHANNELS);
    }
    arena_free(&arena);
}

void reduce_colors(morf_color *pixels, size_t count, unsigned limit)
{
    reduce(pixels, count, limit, ROUNDS);
}

void reduce_colors_quickly(morf_color *pixels, size_t count, unsigned limit)
{
    reduce(pixels, count, limit, 1);
}
