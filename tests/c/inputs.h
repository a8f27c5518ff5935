/* The inputs that the programs in this folder share, and how they print their results. They run in this folder. */
#pragma once

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* More than one block of advection, enough to be sorted by obstacle, and no whole number of packs. */
enum { point_count = 531 };

static const uint8_t mask[6] = {0, 255, 30, 90, 200, 10};

static inline double coordinate(size_t i) { return ((double)(i * 7919 % 2001) - 999.5) / 128; }

static inline size_t read_scene(char* text, size_t size) {
    FILE* file = fopen("scene.eddy", "rb");
    if (file == NULL) abort();
    size = fread(text, 1, size, file);
    fclose(file);
    return size;
}

static inline void print_hash(const char* name, const void* bytes, size_t size) {
    uint64_t hash = size;
    for (size_t i = 0; i < size; ++i) hash = hash * 1000003 + ((const uint8_t*)bytes)[i];
    printf("%s %016" PRIx64 "\n", name, hash);
}
