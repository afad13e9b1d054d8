/* From bytes to JSON: a plain file, or the animation in a .lottie archive, with its images. */
#include <string.h>
#include <zip.h>

#include "art/data_uri.h"
#include "art/folder.h"
#include "art/picture.h"
#include "lottie/importer.h"

enum { IMAGE_SIDE_MAX = 8192 };

static bool starts_with(struct input_file file, const char *start)
{
    return file.size >= strlen(start) && memcmp(file.bytes, start, strlen(start)) == 0;
}

static json_t *parse(struct importer *importer, struct input_file file)
{
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) {
        importer_fail(importer, "is in UTF-16; save it as UTF-8");
        return NULL;
    }
    file = without_bom(file);
    json_error_t error;
    json_t *json = json_loadb((const char *)file.bytes, file.size,
                              JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!json)
        importer_fail(importer, "is not valid JSON: %s, at line %d, column %d",
                      lottie_quotable(importer->arena, error.text), error.line, error.column);
    return json;
}

/* Has no bytes if the archive has no such member, or after an error. */
static struct input_file unpack(struct importer *importer, const char *name)
{
    struct input_file file = {.path = name};
    zip_stat_t status;
    if (zip_stat(importer->archive, name, 0, &status) != 0)
        return file;
    name = lottie_quotable(importer->arena, name);
    if (status.size > LOTTIE_FILE_MAX)
        importer_fail(importer, "holds \"%s\", which is larger than the limit of %d MiB", name,
                      LOTTIE_FILE_MAX >> 20);
    if (importer->failed || !importer_hold(importer, status.size))
        return file;
    uint8_t *bytes = NEW(importer->arena, uint8_t, status.size + 1);
    zip_file_t *member = zip_fopen_index(importer->archive, status.index, 0);
    /* Asking for a byte more reaches the end, where the checksum is tested. */
    if (member && zip_fread(member, bytes, status.size) == (zip_int64_t)status.size &&
        zip_fread(member, bytes + status.size, 1) == 0)
        file = (struct input_file){file.path, bytes, status.size};
    else
        importer_fail(importer, "holds \"%s\", which cannot be unpacked: %s", name,
                      member ? zip_file_strerror(member) : zip_strerror(importer->archive));
    if (member)
        zip_fclose(member);
    return file;
}

/* The two versions of the format name their folders differently. */
static struct input_file unpack_either(struct importer *importer, const char *new_folder,
                                       const char *old_folder, const char *name)
{
    struct input_file file =
        unpack(importer, arena_printf(importer->arena, "%s/%s", new_folder, name));
    return file.bytes ? file
                      : unpack(importer, arena_printf(importer->arena, "%s/%s", old_folder, name));
}

/* That which the manifest says to start with, or else its first. */
static const char *animation_id(const json_t *manifest)
{
    const char *id = lottie_text(json_object_get(manifest, "initial"), "animation");
    id = *id ? id : lottie_text(manifest, "activeAnimationId");
    return *id ? id : lottie_text(json_array_get(json_object_get(manifest, "animations"), 0), "id");
}

static struct input_file open_archive(struct importer *importer, struct input_file file)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(file.bytes, file.size, 0, &error);
    importer->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!importer->archive) {
        importer_fail(importer, "is a damaged archive: %s", zip_error_strerror(&error));
        zip_source_free(source);
    }
    zip_error_fini(&error);
    if (!importer->archive)
        return file;

    file = unpack(importer, "manifest.json");
    if (!file.bytes) {
        importer_fail(importer, "is an archive with no manifest.json, so not a .lottie file");
        return file;
    }
    json_t *manifest = parse(importer, file);
    const char *name = arena_printf(importer->arena, "%s.json", animation_id(manifest));
    json_decref(manifest);
    file = unpack_either(importer, "a", "animations", name);
    if (!file.bytes)
        importer_fail(importer, "lacks the animation \"%s\", which its manifest names",
                      lottie_quotable(importer->arena, name));
    return file;
}

bool importer_open(struct importer *importer, struct input_file file)
{
    if (starts_with(file, "PK"))
        file = open_archive(importer, file);
    if (!importer->failed)
        importer->root = parse(importer, file);
    const json_t *assets = json_object_get(importer->root, "assets");
    importer->images = NEW(importer->arena, const char *, json_array_size(assets));
    for (size_t i = 0; i < json_array_size(assets); i++)
        map_intern_name(importer->arena, &importer->assets,
                        lottie_text(json_array_get(assets, i), "id"), i);
    return !importer->failed;
}

void importer_close(struct importer *importer)
{
    json_decref(importer->root);
    if (importer->archive)
        zip_discard(importer->archive);
}

/* An asset may leave its size to its picture. */
static void complete_size(struct importer *importer, json_t *asset, struct input_file file)
{
    if (lottie_field(asset, "w", 0) > 0 && lottie_field(asset, "h", 0) > 0)
        return;
    struct arena memory = {0};
    struct picture picture = {0};
    const char *fault = picture_from_any(&memory, file, IMAGE_SIDE_MAX, &picture);
    if (fault)
        importer_fail(importer, "has an image, \"%s\", that %s",
                      lottie_quotable(importer->arena, lottie_text(asset, "id")), fault);
    importer_spend(importer, picture_area(&picture));
    json_object_set_new(asset, "w", json_real(picture.width));
    json_object_set_new(asset, "h", json_real(picture.height));
    arena_free(&memory);
}

/* Empty if there is none. */
static const char *read_image(struct importer *importer, json_t *asset)
{
    const char *path = lottie_text(asset, "p"), *slash = strrchr(path, '/');
    struct input_file file = {0};
    if (!importer_hold(importer, 4 * strlen(path)))
        return "";
    if (is_data_uri(path))
        file = data_uri_read(importer->arena, path);
    else if (importer->archive)
        file = unpack_either(importer, "i", "images", slash ? slash + 1 : path);
    /* It is written afresh, so that none of the file's own text gets into the script. */
    const char *type = starts_with(file, "\x89PNG")    ? "image/png"
                       : starts_with(file, "\xFF\xD8") ? "image/jpeg"
                                                       : NULL;
    if (type)
        complete_size(importer, asset, file);
    return type ? data_uri_write(importer->arena, type, file) : "";
}

const char *importer_image(struct importer *importer, size_t asset)
{
    if (!importer->images[asset])
        importer->images[asset] = read_image(importer, (json_t *)importer_asset(importer, asset));
    return *importer->images[asset] ? importer->images[asset] : NULL;
}
