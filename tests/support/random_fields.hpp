// Seeded random compositions, for property tests.
#pragma once

#include "test.hpp"

#include <string>

namespace support {

/// Builds random scalar noise as `Field`s, which hold any scalar field of N dimensions. `text` says what it built.
template <class Field, int N>
class composer {
public:
    std::string text;

    explicit composer(unsigned seed) : roll_(seed) {}

    Field noise(int depth) {
        using namespace eddy;
        if (depth == 0) return core();
        const int choice = roll_.below(23);
        const double k = roll_.between(0.2, 0.9);
        text += " (" + std::to_string(choice) + " k=" + std::to_string(k);
        const Field a = noise(depth - 1);
        const Field made = choice < 14 ? of_one(choice, a, k) : of_two(choice, a, noise(roll_.below(depth)), k);
        text += ")";
        return made;
    }

    /// Any of the fractals, of `a`.
    Field fractal(const Field& a) {
        using namespace eddy;
        const fractal_options options{.octaves = 2 + roll_.below(3),
                                      .frequency = roll_.between(0.3, 1.5),
                                      .gain = roll_.between(0.3, 0.7),
                                      .rotation = roll_.below(4) == 0 ? 0.5 : 0};
        const int kind = roll_.below(5);
        text += " fractal" + std::to_string(kind);
        if (kind == 0) return turbulence(a, options);
        if (kind == 1) return ridged(a, options);
        if (kind == 2) return hybrid_multifractal(a, options);
        return fbm(a, options);
    }

private:
    Field core() {
        using namespace eddy;
        const int kind = roll_.below(7);
        const int seed = roll_.below(6); // So that some compositions use a core twice.
        text += " core" + std::to_string(kind) + "/" + std::to_string(seed);
        if (kind == 0) return cellular{.seed = seed};
        if (kind < 3) return value{.seed = seed};
        if (kind < 5) return perlin{.seed = seed};
        return simplex{.seed = seed};
    }

    Field of_one(int choice, const Field& a, double k) {
        using namespace eddy;
        switch (choice) {
        case 0:
            return scale(a, k * 3);
        case 1:
            return scale(a, roll_.point<N>(0.5) + 1);
        case 2:
            return translate(a, roll_.point<N>(roll_.below(2) == 0 ? 10 : 1e7));
        case 3:
            return a * (k * 8) + k;
        case 4:
            return abs(a);
        case 5:
            return smoothstep(-k, k * 0.5, a);
        case 6:
            return clamp(a, -k, k);
        case 7:
            return map([k](auto x) { return sin(x * (k * 6)); }, a);
        case 8:
            return reseed(a, roll_.below(3));
        case 9:
            return terrace(a, k * 0.5, 0.8);
        default:
            return fractal(a);
        }
    }

    Field of_two(int choice, const Field& a, const Field& b, double k) {
        using namespace eddy;
        switch (choice) {
        case 14:
        case 15:
            return a + b;
        case 16:
            return a * b;
        case 17:
            return (min)(a, b);
        case 18:
            return smooth_max(a, b, k);
        case 19:
            return mix(a, b, k);
        case 20:
            return mix(a, b, smoothstep(-0.1, 0.1, scale(core(), 0.1)));
        case 21:
            return a * smoothstep(-0.2, 0.2, scale(b, 0.2));
        default:
            return warp(a, b, {.strength = k});
        }
    }

    random_source roll_;
};

// Each is compiled once, in random_fields.cpp.
extern template class composer<eddy::any_field<2>, 2>;
extern template class composer<eddy::any_field<3>, 3>;

template <int N>
using random_fields = composer<eddy::any_field<N>, N>;

} // namespace support
