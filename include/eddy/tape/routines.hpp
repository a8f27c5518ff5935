// Cores, functions, callables and parts as routines that a tape can call. Only those in use are compiled.
#pragma once

#include "../core/callable.hpp"
#include "../core/measure.hpp"
#include "kernels.hpp"
#include "machines.hpp"
#include "recorded.hpp"

#include <memory>

namespace eddy::detail::tape {

template <class T>
EDDY_API std::shared_ptr<const void> copy_of(const void* state) {
    if constexpr (std::is_empty_v<T>) {
        static const T only{};
        return {std::shared_ptr<const void>(), &only};
    } else {
        return std::make_shared<const T>(*static_cast<const T*>(state));
    }
}

/// `f(T{}, std::bool_constant<Slopes>{})` for the call. A shader's tape is only ever run to be measured, in double.
template <bool Runs, class F>
EDDY_API void for_call(const kernel_call& call, const F& f) {
    if (call.wide) call.slopes ? f(double{}, std::true_type{}) : f(double{}, std::false_type{});
    else if constexpr (Runs) call.slopes ? f(float{}, std::true_type{}) : f(float{}, std::false_type{});
}

template <class Formula>
concept has_limits = requires(const Formula& formula, const range* box) { formula.limits_in(box, 1, true); };

template <class Formula, int N, bool Runs>
struct core_routine {
    using real = recorded<false>::real;

    EDDY_API static routine make() {
        routine r{Formula::name,
                  type_number<core_routine<Formula, N, true>>(),
                  N,
                  Formula::gives_position ? N : 1,
                  true,
                  Formula::light,
                  std::is_empty_v<Formula> ? 0 : sizeof(Formula),
                  &copy_of<Formula>,
                  &run,
                  nullptr,
                  nullptr,
                  nullptr,
                  &expand,
                  nullptr,
                  false};
        if constexpr (has_limits<Formula>) r.limits_in = &limits_in;
        if constexpr (Runs && Formula::sweeps && N > 1) {
            r.sweeps = &sweeps;
            r.sweep = &sweep;
        }
        if constexpr (Runs && Formula::light && point_lanes::width == 8) r.run_lanes = &run_lanes;
        return r;
    }

private:
    EDDY_API static void run(const kernel_call& call) {
        for_call<Runs>(call, [&]<class T, bool Slopes>(T, std::bool_constant<Slopes>) {
            if constexpr (Runs) run_kernel<T, Slopes>(call.set, core_kernel<Formula, N, T, Slopes>{call});
            else scalar::enter(core_kernel<Formula, N, T, Slopes>{call});
        });
    }

    EDDY_API static bool sweeps(const void* state, simd set, bool wide, bool slopes) {
        return has_sweep(set, wide, slopes) && (Formula::sweeps_slopes || !slopes) &&
               static_cast<const Formula*>(state)->can_sweep();
    }

    EDDY_API static void sweep(const kernel_call& call) {
        for_call<true>(call, [&]<class T, bool Slopes>(T, std::bool_constant<Slopes>) {
            if constexpr (Formula::sweeps_slopes || !Slopes)
                run_sweep<T, Slopes, (Formula::light && N < 4)>(call, core_sweep<Formula, N, T, Slopes>{call});
        });
    }

    EDDY_API static void run_lanes(const void* state, bool slopes, const core_lanes& lanes, const float* point,
                                   float* results) {
        const Formula& formula = *static_cast<const Formula*>(state);
        if (slopes) point_lanes::enter(core_in_lanes<Formula, N, true>{formula, lanes, point, results});
        else point_lanes::enter(core_in_lanes<Formula, N, false>{formula, lanes, point, results});
    }

    EDDY_API static limits limits_in(const void* state, const range* box, bool wide) {
        return static_cast<const Formula*>(state)->limits_in(box, N, wide);
    }

    EDDY_RARE static void expand(const void* state, const expansion& operands, handle* results) {
        site<real, N, true> at(lattice_keys{.wraps = operands.wraps});
        for (int a = 0; a < at.keys; ++a) at.key[a].lanes.id = operands.key[a];
        for (int a = 0; a < N; ++a) {
            at.cells[a].lanes.id = operands.cells[a];
            at.inverse[a].lanes.id = operands.inverse[a];
        }
        word_t<real> finish;
        finish.lanes.id = operands.finish;
        const Formula& formula = *static_cast<const Formula*>(state);
        const auto p = from_handles<vec<real, N>>(operands.in.at);
        if (operands.slopes) handles_of(formula.template walk<true, true>(at, p)(finish), results);
        else handles_of(formula.template walk<false, true>(at, p)(finish), results);
    }
};

template <class Op, bool Runs>
struct function_routine {
    EDDY_API static routine make() {
        return {Op::name, type_number<Op>(), 1,       1,       false,   false,      0,    &copy_of<Op>,
                &run,     nullptr,           nullptr, nullptr, &expand, &limits_in, false};
    }

private:
    EDDY_API static limits limits_in(const void* /*state*/, const range* box, bool /*wide*/) {
        return only_within(ranges::over(Op{}, box[0]));
    }

    EDDY_API static void run(const kernel_call& call) {
        for_call<Runs>(call, [&]<class T, bool Slopes>(T, std::bool_constant<Slopes>) {
            if constexpr (Runs) run_kernel<T, false>(call.set, function_kernel<Op, T>{call});
            else scalar::enter(function_kernel<Op, T>{call});
        });
    }

    /// Only shaders need this, so it is in float.
    EDDY_RARE static void expand(const void* /*state*/, const expansion& operands, handle* results) {
        handles_of(Op::formula(from_handles<pack<float, recorded<false>>>(operands.in.at)), results);
    }
};

template <class F, int N>
struct callable_routine {
    static constexpr int width = number_count<decltype(std::declval<const F&>().at(vec<float, N>{}))>;

    EDDY_API static routine make() {
        constexpr std::size_t size = std::is_empty_v<decltype(F::user.function)> ? 0 : sizeof(F::user.function);
        return {"callable", type_number<F>(), N,       width,   false,   false,   size, &copy_of<F>,
                &run,       nullptr,          nullptr, nullptr, nullptr, nullptr, false};
    }

private:
    EDDY_API static void run(const kernel_call& call) { call.wide ? run_in<double>(call) : run_in<float>(call); }

    template <class T>
    EDDY_API static void run_in(const kernel_call& call) {
        for (int i = 0; i < call.size; ++i) {
            const auto r = static_cast<const F*>(call.state)->at(make_vec<N>([&](int a) {
                return loaded<single<T>>(call.in[a], i).lanes;
            }));
            // The spare lanes repeat the last point.
            for (int lane = i; lane < (i + 1 < call.size ? i + 1 : call.count); ++lane) {
                for (int k = 0; k < width; ++k) static_cast<T*>(call.out[k])[lane] = nth_number(r, k);
            }
        }
    }
};

template <class Part, int N, bool Runs>
struct part_routine {
    using state_type = asked_part<Part>;

    EDDY_API static routine make() {
        routine r{Part::name,
                  type_number<Part>(),
                  N,
                  Part::width > 0 ? Part::width : 1,
                  false,
                  false,
                  sizeof(state_type),
                  &copy_of<state_type>,
                  &run,
                  nullptr,
                  nullptr,
                  nullptr,
                  nullptr,
                  nullptr,
                  changes_a_result<Part>};
        if constexpr (!changes_a_result<Part>) {
            r.limits_in = &limits_in;
            if constexpr (Runs && Part::kind.swept && N > 1) {
                r.sweeps = &sweeps;
                r.sweep = &sweep;
            }
        }
        return r;
    }

private:
    EDDY_API static void run(const kernel_call& call) {
        for_call<Runs>(call, [&]<class T, bool Slopes>(T, std::bool_constant<Slopes>) {
            if constexpr (Runs) run_kernel<T, Slopes>(call.set, part_kernel<Part, N, T, Slopes>{call});
            else scalar::enter(part_kernel<Part, N, T, Slopes>{call});
        });
    }

    EDDY_API static bool sweeps(const void* /*state*/, simd set, bool wide, bool slopes) {
        return has_sweep(set, wide, slopes);
    }

    EDDY_API static void sweep(const kernel_call& call) {
        for_call<true>(call, [&]<class T, bool Slopes>(T, std::bool_constant<Slopes>) {
            run_sweep<T, Slopes, false>(call, part_sweep<Part, N, T, Slopes>{call});
        });
    }

    EDDY_API static limits limits_in(const void* state, const range* box, bool wide) {
        const auto& [part, q] = *static_cast<const state_type*>(state);
        return part.limits_in(box, wide, q);
    }
};

#if defined(EDDY_COMPILED)
/// `Routine::make()`, from the compiled library.
template <class Routine>
routine compiled_routine();
#endif

/// `Routine::make()`. The library's `Own` routines are compiled already, if the compiled library is in use.
template <class Routine, bool Own>
EDDY_API routine routine_for() {
#if defined(EDDY_COMPILED)
    if constexpr (Own) return compiled_routine<Routine>();
    else
#endif
        return Routine::make();
}

/// A `field_recorder`.
template <class Isa, field F, int N, bool Slopes>
EDDY_RARE void record_field(const void* f, const context& q, const handle* point, handle* results) {
    handles_of(
        sample(*static_cast<const F*>(f), from_handles<vec<typename Isa::real, N>>(point), q.with_slopes<Slopes>()),
        results);
}

/// See `measuring_probe`.
struct stored_probe {
    std::shared_ptr<const stored> field;
    context q;
    bool slopes;

    EDDY_API void operator()(const double* point, double* numbers) const {
        run_point(*field, {&q, true, slopes}, point, numbers);
    }
};

template <class Isa>
struct routines {
    using real = typename Isa::real;

    template <bool Slopes, class Formula, class Real, int N>
    EDDY_API static auto core(const Formula& formula, const lattice_keys& keys, u32 finish, const vec<Real, N>& p) {
        if constexpr (is_dual<Real>) {
            return along_each_slope(p, [&](const auto& point) { return core<Slopes>(formula, keys, finish, point); });
        } else {
            using Out = output_t<real, N, query<Slopes>>;
            array<handle, most_results> results{};
            call_core<Formula, N>(formula, {&formula, 0, {}, Slopes, keys, finish, handles(p)}, results.at);
            return from_handles<std::conditional_t<Formula::gives_position, vec<Out, N>, Out>>(results.at);
        }
    }

    template <class Op>
    EDDY_RARE static handle function(handle x) {
        array<handle, 2> parts;
        u64 flags = 0;
        if (parts_of(x, opcode::twin, parts, &flags)) {
            const handle here = function<Op>(parts[0]);
            return record_step(opcode::twin, here, function<Op>(parts[1]), 0, flags);
        }
        if (parts_of(x, opcode::pair, parts)) return packed(Op::of(from_handles<dual<real, 1>>(parts.at))).lanes.id;
        const Op state{};
        const range values{-Op::largest, Op::largest, Op::largest < unbounded};
        handle result = 0;
        record_call(routine_for<function_routine<Op, Isa::runs>, Isa::runs>(), {&state, 0, values, false, {}, 0, {x}},
                    &result);
        return result;
    }

    template <class F, int N>
    using callable_result = decltype(as_result<real>(std::declval<const F&>().at(vec<float, N>{})));

    template <class F, int N>
    EDDY_RARE static callable_result<F, N> callable(const F& f, const vec<real, N>& p) {
        static_assert(Isa::runs, "eddy: a callable of plain floats can't be traced. Make its parameter `auto`");
        bool has_tangents = false;
        const auto point = make_vec<N>([&](int a) {
            array<handle, 2> parts;
            has_tangents = parts_of(Isa::halves_of(p[a]).there.lanes.id, opcode::pair, parts) || has_tangents;
            return from_handles<dual<real, 1>>(parts.at);
        });
        if (has_tangents) return per_number([](const auto& x) { return packed(x); }, f.sample(point, context{}));
        array<handle, most_results> results{};
        record_call(callable_routine<F, N>::make(), {&f, f.user.serial, any_value, false, {}, 0, handles(p)},
                    results.at);
        return from_handles<callable_result<F, N>>(results.at);
    }

    template <class Part, int N, class Query, class... Before>
    EDDY_RARE static auto call_part(const Part& part, const vec<real, N>& p, const Query& q, const Before&... before) {
        const asked_part<Part> state{part, q.template as<false, 1, feature::all>()};
        array<handle, most_results> results{};
        (handles_of(before, results.at), ...);
        const auto given = results;
        call_arguments arguments{&state, part.serial(state.q), any_value, Query::slopes, {},
                                 0,      handles(p),           unbounded, given.at};
        if constexpr (requires { part.tag; }) arguments.tag = part.tag;
        if constexpr (!changes_a_result<Part>) {
            arguments.values = part.values();
            arguments.steepest = part.steepest();
        }
        record_call(routine_for<part_routine<Part, N, Isa::runs>, (Isa::runs && Part::precompiled)>(), arguments,
                    results.at);
        return from_handles<part_result<Part, real, N, Query::slopes>>(results.at);
    }

    template <int N, field F, class Query>
    EDDY_API static stored_probe probe(const F& f, const Query& q) {
        constexpr field_recorder recorder = &record_field<Isa, F, N, Query::slopes>;
        constexpr int components = number_count<sample_t<F, real, N, Query>>;
        return {store({std::shared_ptr<const void>(), &f},
                      {N, components, 0, {recorder, recorder}, nullptr, point_machine<F>(), nullptr}),
                q.template with_slopes<false>(), Query::slopes};
    }

    /// `f(p)` for a point of duals, where `f` takes their values. It runs once for each slope, on `pair`s.
    template <class Inner, int M, int N, class F>
    EDDY_API static auto along_each_slope(const vec<dual<Inner, M>, N>& p, const F& f) {
        using Part = decltype(f(vec<Inner, N>{}));
        array<Part, M> each;
        for (int m = 0; m < M; ++m) {
            each[m] = f(make_vec<N>([&](int a) {
                Inner paired = p[a].value;
                each_lane([](real& x,
                             const real& slope) { x.lanes.id = record_step(opcode::pair, x.lanes.id, slope.lanes.id); },
                          paired, p[a].slope[m]);
                return paired;
            }));
        }
        return with_tangents<Inner>(each);
    }

private:
    template <class Formula, int N>
    EDDY_RARE static void call_core(const Formula& formula, call_arguments arguments, handle* results) {
        const summary own = formula.describe(N);
        vet(arguments.keys.wraps == 0 || own.untileable == nullptr, own.untileable);
        arguments.values = own.values();
        arguments.steepest = 0x1p20;
        record_call(routine_for<core_routine<Formula, N, Isa::runs>, (Isa::runs && Formula::precompiled)>(), arguments,
                    results);
    }

    template <int N>
    EDDY_API static array<handle, 4> handles(const vec<real, N>& p) {
        array<handle, 4> in{};
        handles_of(p, in.at);
        return in;
    }

    EDDY_API static real packed(const dual<real, 1>& x) {
        return Isa::at(record_step(opcode::pair, x.value.lanes.id, x.slope[0].lanes.id));
    }

    /// One result from those along each slope, with each `Inner` in it made a dual.
    template <class Inner, class Part, int M>
    EDDY_API static auto with_tangents(const array<Part, M>& each) {
        const auto inside = [&](const auto& pick) {
            array<std::remove_cvref_t<decltype(pick(each[0]))>, M> picked;
            for (int m = 0; m < M; ++m) picked[m] = pick(each[m]);
            return with_tangents<Inner>(picked);
        };
        if constexpr (std::same_as<Part, Inner>) {
            const auto half = [&](int m, int k) {
                return per_lane(
                    [k](const real& x) {
                        array<handle, 2> parts;
                        parts_of(x.lanes.id, opcode::pair, parts);
                        return Isa::at(parts[k]);
                    },
                    each[m]);
            };
            return dual<Inner, M>(half(0, 0), [&](int m) { return half(m, 1); });
        } else if constexpr (is_vec<Part>) {
            return make_vec<size_of<Part>>([&](int a) { return inside([a](const Part& v) { return v[a]; }); });
        } else {
            const auto value = inside([](const Part& x) { return x.value; });
            return dual<std::remove_const_t<decltype(value)>, lane_count<Part> / lane_count<Inner> - 1>(
                value, [&](int a) { return inside([a](const Part& x) { return x.slope[a]; }); });
        }
    }
};

} // namespace eddy::detail::tape
