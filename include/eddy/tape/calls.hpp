// Records a call of a core, a function, a callable or a part as one instruction.
#pragma once

#include "node.hpp"
#include "routines.hpp"
#if !defined(EDDY_COMPILED)
#include "definitions.hpp"
#endif

namespace eddy::detail::tape {

/// `node::record` for a field of any type.
template <class Isa, field F, int N, bool Slopes>
EDDY_RARE void record_field(const void* f, const context& q, const handle* point, handle* results) {
    handles_of(sample(*static_cast<const F*>(f), from_handles<vec<typename Isa::real, N>>(point),
                      q.as<Slopes, 1, recorded_features<F>>()),
               results);
}

template <field F, int N>
EDDY_API void record_either(const F& f, const context& q, bool slopes, const handle* point, handle* results) {
    (slopes ? record_field<recorded<true>, F, N, true> : record_field<recorded<true>, F, N, false>)(&f, q, point,
                                                                                                    results);
}

/// A node for a field that outlives it. It is only run, and always in the one way that `by` records.
struct EDDY_API lent_field final : node {
    using recorder = void (*)(const void* field, const context& q, const handle* point, handle* results);
    const void* field;
    recorder by;

    EDDY_API lent_field(int axes, int numbers, const void* f, recorder r) : node(axes, numbers, {}), field(f), by(r) {}
    EDDY_API void record(const context& q, bool /*slopes*/, const handle* point, handle* results) const override {
        by(field, q, point, results);
    }
    EDDY_API summary summarise(space /*domain*/) const override { return {}; }
};

/// See `measuring_probe`.
struct stored_probe {
    node_ptr field;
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
        if (split_twin(x, parts, &flags)) {
            const handle here = function<Op>(parts[0]);
            return record_twin(here, function<Op>(parts[1]), flags);
        }
        if (split_pair(x, parts)) return packed(Op::of(from_handles<dual<real, 1>>(parts.at))).lanes.id;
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
            has_tangents = split_pair(Isa::halves_of(p[a]).there.lanes.id, parts) || has_tangents;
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
        constexpr int numbers = number_count<sample_t<F, real, N, Query>>;
        return {adopted(new lent_field(N, numbers, &f, &record_field<Isa, F, N, Query::slopes>)),
                q.template as<false, 1, feature::all>(), Query::slopes};
    }

    /// `f(p)` for a point of duals, where `f` takes their values. It runs once for each of the first `axes` slopes, on
    /// `pair`s. The others are 0.
    template <class Inner, int M, int N, class F>
    EDDY_API static auto along_each_slope(const vec<dual<Inner, M>, N>& p, const F& f, int axes = M) {
        using Part = decltype(f(vec<Inner, N>{}));
        array<Part, M> each{};
        for (int m = 0; m < axes; ++m) {
            each[m] = f(make_vec<N>([&](int a) {
                Inner paired = p[a].value;
                each_lane([](real& x, const real& slope) { x.lanes.id = record_pair(x.lanes.id, slope.lanes.id); },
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
        vet(arguments.keys.wraps == 0 || own.untileable == nullptr, own.untileable).of_meaning_only();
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
        return Isa::at(record_pair(x.value.lanes.id, x.slope[0].lanes.id));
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
                        split_pair(x.lanes.id, parts);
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
