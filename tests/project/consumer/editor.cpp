#include <eddy/eddy.hpp>

int main() {
    constexpr auto hills = eddy::fbm(eddy::perlin{.seed = 7});
    return eddy::any_field<2>(hills)(3.5F, 4.25F) == hills(3.5F, 4.25F) ? 0 : 1;
}
