#include <stdio.h>

#include "targets/output.h"

void output(const void *bytes, size_t size)
{
    fwrite(bytes, 1, size, stdout);
}
