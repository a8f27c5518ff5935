// Moves particles that have a velocity of their own, which the flow drags along.
#pragma once

#include "advect.hpp"
#include "drag.hpp"

#include <algorithm>
#include <cstddef>

namespace eddy {
namespace detail {

/// A 2D or 3D vector of any type, or a list in braces.
struct any_vector {
    array<double, 3> numbers;
    int size;

    EDDY_API EDDY_PLAIN constexpr any_vector() : numbers{}, size(0) {}
    template <arithmetic... A>
        requires(sizeof...(A) == 2 || sizeof...(A) == 3)
    EDDY_API constexpr any_vector(A... each) : numbers{static_cast<double>(each)...}, size(sizeof...(A)) {}
    template <vector V>
        requires(size_of<V> == 2 || size_of<V> == 3)
    EDDY_API constexpr any_vector(const V& v) : numbers{}, size(size_of<V>) {
        for (int a = 0; a < size; ++a) numbers[a] = static_cast<double>(component(v, a));
    }
};

} // namespace detail

struct inertia_options {
    option<double> dt = 1; ///< At least 0.
    integrator method = integrator::midpoint;
    option<double> drag = 1;      ///< The rate at which a velocity nears the flow's. At 0 the flow has no hold.
    detail::any_vector gravity{}; ///< An acceleration. In still air, particles end up falling at gravity / drag.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        using namespace detail;
        advect_options{dt, method}.rules(demand);
        demand(dt >= 0 && dt <= 1e18, "with inertia, dt must be from 0 to 1e18", dt);
        demand(finite_in_float(drag) && drag >= 0, "drag must be at least 0 and finite in float", drag);
        for (const double g : gravity.numbers.at) demand(finite_in_float(g), "gravity must be finite in float", g);
    }
};

namespace detail {

/// The flow is evaluated for a block of particles at a time, by the kernels that `evaluate` has for it.
template <class Moment, int Moments, class Positions, class Velocities>
class inertia_job {
    static constexpr int dimensions = Positions::dimensions;
    static_assert((dimensions == 2 || dimensions == 3) && Velocities::dimensions == dimensions,
                  "eddy: positions and velocities must both be 2D or 3D vectors");
    using T = common_t<typename Positions::number>;
    static constexpr int block = 128;
    using rows = array<array<T, block>, dimensions>;

public:
    EDDY_API inertia_job(const array<Moment, Moments>& moments, const Positions& positions,
                         const Velocities& velocities, const inertia_options& o)
        : moments_(moments), positions_(positions), velocities_(velocities),
          step_((enforce(o), o.dt.value), o.drag.value, static_cast<int>(o.method)), dt_(o.dt.value) {
        require_flow<width_of<decltype(Moment::flow), single<T>, dimensions, query<>> == dimensions>();
        require_size("velocities", positions.count, velocities.count);
        require_separate(positions, velocities);
        demand(o.gravity.size == 0 || o.gravity.size == dimensions,
               "the number of gravity's components must be that of the positions", o.gravity.size);
        for (int a = 0; a < dimensions; ++a) gravity_.values[a] = o.gravity.numbers[a];
        if constexpr (is_kept_out<Moment>) fastest_solid_ = moments[Moments - 1].template top_speed<dimensions>();
    }

    static constexpr std::size_t piece = 32 * block;
    EDDY_API std::size_t size() const { return (positions_.count + piece - 1) / piece; }

    EDDY_API void run(std::size_t begin, std::size_t end) const {
        const auto some = [&](std::size_t from, std::size_t to, const auto& positions, const auto& velocities) {
            for (std::size_t at = from; at < to; at += block)
                run_block(positions, velocities, at, to - at < block ? static_cast<int>(to - at) : block);
        };
        by_groups(moments_[0].flow, begin * piece, end * piece < positions_.count ? end * piece : positions_.count,
                  some, positions_, velocities_);
    }

private:
    struct alignas(64) state {
        rows position;
        rows velocity;
        rows first_flow;
        rows flow; ///< Before a stage's flow is evaluated, where that is to be.
        rows moved;
        rows new_velocity;
        int count;
    };

    /// A kernel that calls `body(load, store)` for each pack.
    template <class Body>
    struct each_pack {
        int count;
        const Body& body;

        template <class Isa>
        EDDY_INLINE void run() const {
            using Lane = pack<T, Isa>;
            for (int i = 0; i < count; i += Lane::width) {
                body(
                    [i](const rows& from) EDDY_LAMBDA {
                        return make_vec<dimensions>([&](int a) EDDY_LAMBDA { return Lane::load(from[a].at + i); });
                    },
                    [i](rows& to, const vec<Lane, dimensions>& v) EDDY_LAMBDA {
                        EDDY_UNROLL
                        for (int a = 0; a < dimensions; ++a) v[a].store(to[a].at + i);
                    });
            }
        }
    };

    template <class P, class V>
    EDDY_API void run_block(const P& positions, const V& velocities, std::size_t at, int count) const {
        state s;
        s.count = padded(count);
        get_rows(positions, at, count, s.count, s.position);
        get_rows(velocities, at, count, s.count, s.velocity);
        separate_axes<T, dimensions> flow{{}, static_cast<std::size_t>(s.count)};
        for (int a = 0; a < dimensions; ++a) flow.rows[a] = s.flow[a].at;
        const auto copy = [&](const rows& from, rows& to) {
            for (int a = 0; a < dimensions; ++a) std::copy_n(from[a].at, s.count, to[a].at);
        };
        copy(s.position, s.flow);
        for (int k = 0; k < step_.count; ++k) {
            run_points(moments_[step_.stages[k].halves % Moments].flow, flow, flow, 0, flow.count);
            if (k == 0 && step_.count > 1) copy(s.flow, s.first_flow);
            take_stage(s, k);
        }
        if constexpr (is_kept_out<Moment>) collide(s);
        using result = vec<single<T>, dimensions>;
        put_rows<result>(positions, at, count, [&](int a) EDDY_LAMBDA { return s.flow[a].at; });
        put_rows<result>(velocities, at, count, [&](int a) EDDY_LAMBDA { return s.new_velocity[a].at; });
    }

    /// Adds stage k to the step. `flow` becomes where the next stage reads, or after the last where the step ends.
    EDDY_API void take_stage(state& s, int k) const {
        const drag_step::stage& now = step_.stages[k];
        const drag_step::stage* next = k + 1 < step_.count ? &step_.stages[k + 1] : nullptr;
        const auto body = [&](const auto& load, const auto& store) EDDY_LAMBDA {
            const auto u = load(s.flow);
            using Lane = element_t<decltype(u)>;
            const auto v = load(s.velocity);
            const auto g = gravity_.for_point(u);
            const auto coasted = [&](const drag_step::coasting& by)
                                     EDDY_LAMBDA { return v * read<Lane>(by.velocity) + g * read<Lane>(by.gravity); };
            const auto moved = (k == 0 ? coasted(step_.whole) : load(s.moved)) + u * read<Lane>(now.to_position);
            store(s.moved, moved);
            store(s.new_velocity,
                  (k == 0 ? v * read<Lane>(step_.decay) + g * read<Lane>(step_.whole.velocity) : load(s.new_velocity)) +
                      u * read<Lane>(now.to_velocity));
            store(s.flow, load(s.position) +
                              (next == nullptr ? moved
                                               : coasted(next->coast) + load(s.first_flow) * read<Lane>(next->first) +
                                                     u * read<Lane>(next->last)));
        };
        dispatch<T>(each_pack<decltype(body)>{s.count, body});
    }

    /// A particle that an obstacle turns aside loses its speed into the surface, and takes on that of one that pushes
    /// it.
    EDDY_API void collide(state& s) const {
        const auto body = [&](const auto& load, const auto& store) EDDY_LAMBDA {
            const auto from = load(s.position);
            const auto wanted = load(s.flow);
            using Lane = element_t<decltype(from)>;
            const auto end = moments_[Moments - 1].end_of(from, wanted, Moments > 1 ? dt_ : literal(0));
            const auto normal = (end - wanted) * inverse_or_zero(length(end - wanted), 0x1p-60);
            const Lane pushed =
                clamp(dot(end - from, normal) * inverse_or_zero(read<Lane>(dt_)), 0, read<Lane>(fastest_solid_));
            const auto v = load(s.new_velocity);
            store(s.new_velocity, v + normal * most(pushed - dot(v, normal), 0));
            store(s.flow, end);
        };
        dispatch<T>(each_pack<decltype(body)>{s.count, body});
    }

    array<Moment, Moments> moments_;
    Positions positions_;
    Velocities velocities_;
    drag_step step_;
    literal dt_;
    per_axis<literal, dimensions> gravity_{};
    literal fastest_solid_ = 0;
};

template <class Moment, int Moments, buffer Positions, buffer Velocities>
EDDY_API auto with_inertia(const array<Moment, Moments>& moments, const inertia_options& options, Positions& positions,
                           Velocities& velocities) {
    return inertia_job(moments, view_of(positions), view_of(velocities), options);
}

template <class Moment, int Moments, indexed_range Particles, class V, class P, class W, class Q>
EDDY_API auto with_inertia(const array<Moment, Moments>& moments, const inertia_options& options, Particles& particles,
                           V P::* position, W Q::* velocity) {
    return inertia_job(moments, view_of(particles, member_of<V, P>{position}),
                       view_of(particles, member_of<W, Q>{velocity}), options);
}

} // namespace detail

/// Moves particles with inertia one step, in place. The flow drags each one's velocity towards its own, and gravity
/// adds to it. `positions` and `velocities` are any buffers of `evaluate`.
template <detail::steady Flow, detail::buffer Positions, detail::buffer Velocities>
EDDY_API void advect(const Flow& flow, Positions&& positions, Velocities&& velocities, const inertia_options& options) {
    detail::run_whole(detail::with_inertia(detail::moments_of(flow), options, positions, velocities));
}

/// The same for two members of the user's own particles.
template <detail::steady Flow, detail::indexed_range Particles, class V, class P, class W, class Q>
EDDY_API void advect(const Flow& flow, Particles&& particles, V P::* position, W Q::* velocity,
                     const inertia_options& options) {
    detail::run_whole(detail::with_inertia(detail::moments_of(flow), options, particles, position, velocity));
}

/// Both again, for a flow that changes with time.
template <class FlowAt, arithmetic Time, detail::buffer Positions, detail::buffer Velocities>
EDDY_API void advect(const FlowAt& flow_at, Time time, Positions&& positions, Velocities&& velocities,
                     const inertia_options& options) {
    detail::run_whole(detail::with_inertia(detail::moments_of(flow_at, time, options), options, positions, velocities));
}

template <class FlowAt, arithmetic Time, detail::indexed_range Particles, class V, class P, class W, class Q>
EDDY_API void advect(const FlowAt& flow_at, Time time, Particles&& particles, V P::* position, W Q::* velocity,
                     const inertia_options& options) {
    detail::run_whole(
        detail::with_inertia(detail::moments_of(flow_at, time, options), options, particles, position, velocity));
}

} // namespace eddy
