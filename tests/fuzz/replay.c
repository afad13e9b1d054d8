/* NAME_fuzzer FOLDER: gives each file to the fuzz target once, in place of libFuzzer's main. */
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int replay(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        perror(path);
        return 1;
    }
    /* Of exactly the file's size, so that AddressSanitizer sees a read past the end. */
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size);
    int failed = fread(data, 1, size, file) != size;
    if (!failed)
        LLVMFuzzerTestOneInput(data, size);
    free(data);
    return fclose(file) || failed;
}

int main(int argc, char **argv)
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*", argv[argc - 1]);
    if (argc != 2 || glob(pattern, 0, NULL, &found) != 0) {
        fprintf(stderr, "%s: no seeds to replay\n", pattern);
        return 1;
    }
    int failed = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        failed |= replay(found.gl_pathv[i]);
    printf("%s: %zu replayed\n", pattern, found.gl_pathc);
    globfree(&found);
    return failed;
}
