// Advection for the C API. A step reads the graph at up to three times, and one recording can follow only one of
// them. So each stage is a batch of its own, on the flow's usual program, and a new time or dt records nothing.
#pragma once

#include "../flow/particles/advect.hpp"
#include "../tape/session.hpp"
#include "handles.hpp"
#include "records.hpp"
#include "step_end.hpp"

namespace eddy::detail::c {

/// The stages of a step, and the fields that they read.
struct planned_step {
    runge_kutta method;
    array<node_ptr, 3> flows{}; ///< At the start, the middle and the end.
    solids_ahead obstacle{};
};

/// The graph at another time. It stays as it is if the field follows no parameter.
EDDY_RARE inline graph at_time(const eddy_field& f, double time) {
    if (!f.graph.held()->doc()[graphs::root_of(f.graph, f.asked.each_name()[0])].live) return f.graph;
    graph later = f.graph.with("time", time);
    if (later.held() == nullptr) refuse_problem(later.problem());
    return later;
}

EDDY_RARE inline planned_step step_through(const eddy_field& flow, const eddy_field* obstacle,
                                           const advect_options& options) {
    const int n = flow.asked.dimensions;
    demand(flow.is_plain() && (n == 2 || n == 3) && flow.now().width == n,
           "a flow must be one output of 2D vectors in 2D, or of 3D vectors in 3D, such as a curl");
    if (obstacle != nullptr) {
        demand(&obstacle->graph == &flow.graph, "the flow and the obstacle must be fields of the same graph");
        demand(obstacle->is_plain() && obstacle->asked.dimensions == n && obstacle->now().width == 0,
               "an obstacle must be one scalar output with the flow's dimensions");
    }

    enforce(options);
    const auto at_moment = [&](const eddy_field& f, int moment) {
        return at_time(f, time_of(moment, flow.graph.held()->parameters[0].numbers[0].wide, options.dt));
    };
    planned_step made{runge_kutta(options), {flow.now().field}};
    for (int s = 0; s < made.method.count; ++s) {
        const int moment = made.method.stages[s].moment;
        if (made.flows[moment] != nullptr) continue;
        const graph later = at_moment(flow, moment);
        made.flows[moment] = later.held() == flow.graph.held() ? made.flows[0] : output_of(later, flow.asked).field;
    }
    if (obstacle != nullptr)
        made.obstacle = (n == 2 ? step_end<2>::prepare : step_end<3>::prepare)(at_moment(*obstacle, 2), obstacle->asked,
                                                                               options.dt.value);
    return made;
}

/// `out = base + along * factor`, for whole packs.
template <std::floating_point T>
struct advance_kernel {
    T* out;
    const T* base;
    const T* along;
    literal factor;
    int count;

    template <class Isa>
    EDDY_INLINE void run() const {
        using Lane = pack<T, Isa>;
        const advance_kernel self = *this;
        for (int i = 0; i < self.count; i += Lane::width)
            (Lane::load(self.base + i) + Lane::load(self.along + i) * read<Lane>(self.factor)).store(self.out + i);
    }
};

/// Takes a step for a block of particles.
template <std::floating_point T>
class block_stepper {
public:
    static constexpr int room = 2048 / int{sizeof(T)};

    EDDY_API block_stepper(const records<T>& particles, int count)
        : particles_(particles), count_(count), pitch_(padded(count)) {}

    EDDY_APART void run(const planned_step& s, std::size_t first, const std::uint16_t* order) {
        for (T* rows : {from_, velocity_, move_}) std::fill_n(rows, pitch_ * particles_.width, T{0});
        particles_.read(first, order, count_, starts<void>(from_).at);
        s.method.add_step(
            from_, move_, velocity_, to_,
            [&](T* out, const T* base, const T* along, const literal& time) { advance(out, base, along, time); },
            [&](int moment, T* at, T* found) {
                evaluate(*s.flows[moment], 0, starts<char>(at).at, starts<char>(found).at, count_);
            });
        advance(to_, from_, move_, 1);
        if (s.obstacle.end != nullptr) keep_out_of(s.obstacle);
        particles_.write(first, order, count_, starts<void>(to_).at);
    }

private:
    static constexpr bool wide = sizeof(T) == 8;

    /// The tape does all its work for each particle, so those that may be near a solid are gathered for it.
    EDDY_API void keep_out_of(const solids_ahead& obstacle) {
        array<std::uint16_t, room> chosen;
        evaluate(*obstacle.may_change, 1, in_pairs(from_, to_).at, starts<char>(move_).at, count_);
        int count = 0;
        for (int i = 0; i < count_; ++i) {
            chosen[count] = static_cast<std::uint16_t>(i);
            count += int{move_[i] > 0};
        }
        if (count == 0) return;
        const auto each = [&](const auto& copy) {
            for (int row = 0; row < pitch_ * particles_.width; row += pitch_) {
                for (int i = 0; i < count; ++i) copy(row + i, row + chosen[i]);
            }
        };
        each([&](int packed, int own) { from_[packed] = from_[own], move_[packed] = to_[own]; });
        evaluate(*obstacle.end, 1, in_pairs(from_, move_).at, in_pairs(velocity_, from_).at, count);
        each([&](int packed, int own) { to_[own] = velocity_[packed]; });
    }

    template <class Byte>
    EDDY_API array<Byte*, 3> starts(T* rows) const {
        const auto row = [&](int a) { return static_cast<Byte*>(static_cast<void*>(rows + a * pitch_)); };
        return {row(0), row(1), row(2)};
    }

    EDDY_API array<char*, 6> in_pairs(T* firsts, T* seconds) const {
        array<char*, 6> all{};
        for (int k = 0; k < 6; ++k) all[k] = starts<char>(k % 2 == 0 ? firsts : seconds)[k / 2];
        return all;
    }

    EDDY_APART void advance(T* out, const T* base, const T* along, const literal& factor) const {
        dispatch<T>(advance_kernel<T>{out, base, along, factor, pitch_ * particles_.width}, active_simd());
    }

    EDDY_API static void evaluate(const node& f, int tangents, char* const* in, char* const* out, int count) {
        tape::run_points(f, {nullptr, wide, false, tangents}, {in, sizeof(T), wide}, {out, sizeof(T), wide}, 0,
                         static_cast<unsigned>(count));
    }

    const records<T>& particles_;
    int count_;
    int pitch_;
    alignas(64) T from_[3 * room], to_[3 * room], velocity_[3 * room], move_[3 * room];
};

template <std::floating_point T>
EDDY_API void advect_strided(const eddy_field* flow, const eddy_field* obstacle, double dt, int method,
                             std::size_t count, T* positions, std::size_t stride) {
    const planned_step s = step_through(*given(flow, "flow"), obstacle, {dt, static_cast<integrator>(method)});
    const records<T> particles(positions, count, stride, flow->asked.dimensions, "positions");
    tape::session held; // A stepper would take too much of a small stack.
    void* const memory = scratch(held.space().memory).take<block_stepper<T>>(1);
    const auto some = [&](std::size_t first, const std::uint16_t* order, std::size_t size) {
        constexpr std::size_t room = block_stepper<T>::room;
        for (std::size_t done = 0; done < size; done += room) {
            (new (memory) block_stepper<T>(particles, static_cast<int>((std::min)(size - done, room))))
                ->run(s, order != nullptr ? first : first + done, order != nullptr ? order + done : nullptr);
        }
    };
    if (!in_groups(*s.flows[0], particles, some)) some(0, nullptr, count);
}

} // namespace eddy::detail::c
