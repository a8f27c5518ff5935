#include <eddy/eddy.hpp>

int main(int argc, char** /*argv*/) {
    const auto hills = eddy::fbm(eddy::perlin{.seed = 7}, {.octaves = 2 - argc});
    return hills(3, 4) == 0 && hills(3.5F, 4.25F) != 0 ? 0 : 1;
}
