// One step of dv/dt = drag * (u - v) + gravity, where u is the flow. The drag is integrated exactly, so no amount of it
// is unstable. These are exponential Runge-Kutta methods: see Hochbruck and Ostermann, "Exponential Integrators"
// (2010). With endless drag they become the methods of advect.hpp.
#pragma once

#include "../../core/transcendental.hpp"

namespace eddy::detail {

/// phi_j(-z), which is the sum over n of (-z)^n / (n + j)!, for j from 0 to 4.
EDDY_API constexpr array<repeatable, 5> phi_functions(const repeatable& z) {
    array<repeatable, 5> phi{};
    repeatable factorial = 1;
    for (int j = 0; j < 5; factorial = factorial * ++j) {
        if (any(z < 2)) {
            phi[j] = 1;
            for (int n = 28; n > 0; --n) phi[j] = 1 - phi[j] * z / (n + j);
            phi[j] = phi[j] / factorial;
        } else {
            phi[j] = j == 0 ? exp(-z) : (j / factorial - phi[j - 1]) / z;
        }
    }
    return phi;
}

struct drag_step {
    /// How far a particle goes in some time, for each unit of its velocity and of gravity.
    struct coasting {
        literal velocity;
        literal gravity;
    };
    struct stage {
        int halves; ///< Its time, in halves of the step.
        // It reads the flow where coasting, the first stage's flow and the last one's would have taken the particle.
        coasting coast;
        literal first;
        literal last;
        // What its own flow adds to the step.
        literal to_position;
        literal to_velocity;
    };

    int count;
    array<stage, 4> stages{};
    coasting whole{};
    literal decay; ///< What is left of the velocity.

    /// `method` is 0, 1 or 2, for 1, 2 or 4 stages.
    EDDY_API constexpr drag_step(const repeatable& dt, const repeatable& drag, int method)
        : count(1 << method), decay(0) {
        constexpr int halves[4] = {0, 1, 1, 2};
        // The flow over the step is taken to be the polynomial through the stages. These are its terms in phi_1 to
        // phi_3.
        constexpr int terms[3][4][3] = {
            {{1, 0, 0}}, {{1, -2, 0}, {0, 2, 0}}, {{1, -3, 4}, {0, 2, -4}, {0, 2, -4}, {0, -1, 4}}};
        const auto coast = [&](const repeatable& time, const array<repeatable, 5>& phi) {
            return coasting{time * phi[1], time * time * phi[2]};
        };
        const repeatable z = drag * dt;
        const auto full = phi_functions(z);
        whole = coast(dt, full);
        decay = full[0];
        for (int s = 0; s < count; ++s) {
            const repeatable time = dt * halves[s] * 0.5;
            const auto phi = phi_functions(drag * time);
            const repeatable pull = drag * time * time;
            const repeatable change = s < 2 ? 0 : pull * phi[3] * 2;
            const auto weight = [&](int from) {
                return sum_over<3>([&](int j) { return full[from + j] * terms[method][s][j]; }) * z;
            };
            stages[s] = {halves[s], coast(time, phi), pull * phi[2] - change, change, weight(2) * dt, weight(1)};
        }
    }
};

} // namespace eddy::detail
