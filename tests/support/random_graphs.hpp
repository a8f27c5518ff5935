// Random graph texts that use every kind of node, with parameters wherever a number can stand.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace support {

class random_graphs {
public:
    explicit random_graphs(unsigned seed) : engine_(seed) {}

    /// The definition of `out`, in this many dimensions. It reads `time` and the parameters `a`, `b` and `c`, of which
    /// only `c` must be above 0.
    std::string text(int dimensions, int depth) {
        lines_.clear();
        const std::string last = below(3) > 0 ? scalar(dimensions, depth) : vector(dimensions, depth);
        return lines_ + "out = " + last + '\n';
    }

private:
    std::size_t below(std::size_t limit) { return engine_() % limit; }
    std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

    /// In a pattern, S is a scalar field, V a vector field, O an obstacle and P a potential. N is a number, Z one above
    /// 0, L a list of numbers, and U a scalar field in one more dimension, as D is in 2. T is a shared part.
    std::string filled(const std::string& pattern, int n, int depth) {
        std::string text;
        std::string shared;
        for (const char c : pattern) {
            if (c == 'T' && shared.empty()) {
                const std::string part = scalar(n, depth - 1);
                shared = "part" + std::to_string(++parts_);
                lines_ += shared + " = " + part + '\n';
            }
            text += c == 'S'   ? scalar(n, depth - 1)
                    : c == 'T' ? shared
                    : c == 'U' ? scalar(n + 1, depth - 1)
                    : c == 'D' ? scalar(2, depth - 1)
                    : c == 'V' ? vector(n, depth - 1)
                    : c == 'O' ? obstacle(n, depth - 1)
                    : c == 'P' ? potential(n, depth - 1)
                    : c == 'N'
                        ? one_of({"a", "b", "c", "time", "0.7", "-1.5", "(a * b)", "(2 - a)", "sin(time)", "(b > 0)"})
                    : c == 'Z' ? one_of({"c", "0.6", "2", "(c / 3)", "(abs(a) + 0.25)"})
                    : c == 'L' ? filled(n == 1   ? "[N]"
                                        : n == 2 ? "[N, Z]"
                                        : n == 3 ? "[N, Z, N]"
                                                 : "[N, Z, N, N]",
                                        n, 0)
                    : c == 'K' ? std::to_string(below(4))
                               : std::string(1, c);
        }
        return text;
    }

    std::string scalar(int n, int depth) {
        if (depth <= 0)
            return filled(one_of({"value(seed = K)", "perlin(seed = K)", "simplex(seed = K)", "isotropic(seed = K)",
                                  "perlin(seed = c)", n > 1 ? "cellular(seed = K)" : "white()", "(x * 0.25)"}),
                          n, 0);
        return filled(one_of({"(S + S)",
                              "(S - N)",
                              "(N * S)",
                              "(S * S)",
                              "(T * T + T)",
                              "(S * (S + N))",
                              "(S / (abs(S) + Z))",
                              "(S * smoothstep(N, 7, S))",
                              "min(S, S)",
                              "max(S, N)",
                              "clamp(S, -Z, Z)",
                              "mix(S, S, N)",
                              "mix(S, N, S)",
                              "select(S > N, S, S)",
                              "select(N, S, S)",
                              "sin(S * N)",
                              "pow(abs(S), Z)",
                              "atan2(S, N)",
                              "length(V)",
                              "dot(V, L)",
                              "remap(S, -9, N, N, S)",
                              "remap(S, -9, N, N, N)",
                              "smooth_min(S, S, Z)",
                              "smooth_max(S, N, abs(S))",
                              "smooth_abs(S, Z)",
                              "terrace(S, Z)",
                              "ping_pong(S, Z)",
                              "pinned(S)",
                              "curve(S, [-1, N], [0, 0.5], [Z, N])",
                              "curve(S, [-0.5, S], [0, N], [0.5, S])",
                              "to_unit(clamp(S, -9, N))",
                              "fbm(S, octaves = 2, frequency = Z, amplitude = N)",
                              "fbm(S, octaves = 2.5, gain = Z, lacunarity = Z)",
                              "ridged(S, octaves = 2, frequency = Z, weighting = 0.5)",
                              "turbulence(S, octaves = 2, gain = S, amplitude = N)",
                              "eroded(S, octaves = 2, rotation = N)",
                              "lod(fbm(S, octaves = 3, frequency = Z), Z / 8)",
                              "scale(S, N)",
                              "scale(S, L)",
                              "translate(S, L)",
                              "translate(S, 1e6 * N)",
                              "scroll(S, L, time)",
                              "warp(S, S, N)",
                              "warp(S, V, S)",
                              "compose(D, [S, S])",
                              "project(D, x, x)",
                              "reseed(S, K)",
                              "tile(fbm(perlin(), octaves = 2, frequency = Z), 4)",
                              "interpolate(S, 0.5)",
                              "tile(S, 8)",
                              "equalize(perlin() + N * value())",
                              n < 4 ? "evolve(U, time * Z)" : "abs(S)"}),
                      n, depth);
    }

    std::string vector(int n, int depth) {
        const std::string stacked = n == 1 ? "[S]" : n == 2 ? "[S, N]" : n == 3 ? "[S, N, S]" : "[S, N, S, S]";
        const std::string flow = n == 2 || n == 3 ? "curl(P)" : "gradient(S)";
        if (depth <= 0) return filled(one_of({stacked, flow}), n, 0);
        return filled(one_of({stacked, flow, flow, flow, "gradient(S)", "gradient(S, central_difference())", "(V + S)",
                              n == 2 || n == 3 ? "advected(keep_out(curl(S), O), dt = N, method = rk4)" : "V",
                              "(V * S)", "(V * L)", "mix(V, S, S)", "scale(V, L)", "warp(V, S, N)", "translate(V, N)",
                              "fbm(V, octaves = 2, frequency = Z, rotation = 0.5)", "curve(V, [-1, 0], [1, N])"}),
                      n, depth);
    }

    std::string potential(int n, int depth) {
        if (depth <= 0) return scalar(n, 0);
        return filled(
            one_of({"S", "(S + uniform_wind(L))", "with_speed(evolve(simplex(), time), Z)", "with_speed(S, Z)",
                    n == 2 ? "vortex(L, radius = Z, speed = N)" : "vortex_ring(L, L, Z, speed = N)",
                    "(P * smoothstep(Z, -1, sphere(L, Z)))", "(plume(P, O) * S)", "boundary(P, O)",
                    "boundary(P + uniform_wind(L), O, width = Z)", "plume(P, O)"}),
            n, depth);
    }

    std::string obstacle(int n, int depth) {
        if (depth <= 0)
            return filled(one_of({"sphere(L, Z)", "box(L, abs(L))", "plane(L, L)", "capsule(L, L * 3, Z)"}), n, 0);
        return filled(one_of({"obstacles(O, O)", "min(O, O)", "smooth_min(O, O, Z)", "translate(O, L)", "scale(O, Z)",
                              "(O + N * 0.1)", "(box(L, abs(L) + 4) * N)", "moving(sphere(L, Z), L)", "(y + N)"}),
                      n, depth);
    }

    std::mt19937 engine_;
    std::string lines_;
    int parts_ = 0;
};

} // namespace support
