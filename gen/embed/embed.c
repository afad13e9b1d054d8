/* embed BUILD FILE...: writes the table of base/embedded.h. A file in BUILD is named from there. */
#include <stdio.h>
#include <string.h>

static int write_bytes(const char *path, int number)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return 1;
    }
    /* As a string, which compiles many times faster than a list of numbers. */
    printf("static const char file_%d[] = \"", number);
    size_t column = 0;
    for (int byte; (byte = getc(file)) != EOF; column++)
        printf("%s\\%o", column % 32 ? "" : "\"\n\"", (unsigned)byte);
    puts("\";");
    return ferror(file) | fclose(file);
}

static const char *name_within(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

int main(int argc, char **argv)
{
    puts("#include \"base/embedded.h\"");
    for (int i = 2; i < argc; i++)
        if (write_bytes(argv[i], i))
            return 1;
    puts("const struct embedded_file embedded_files[] = {");
    for (int i = 2; i < argc; i++) {
        printf("{\"%s\", file_%d, sizeof file_%d - 1},\n", name_within(argv[1], argv[i]), i, i);
    }
    puts("{0}};");
    return fflush(stdout) != 0;
}
