// Cores of the user's own.
#pragma once

#include "../core/callable.hpp"
#include "white.hpp"

#include <concepts>
#include <string_view>
#include <type_traits>

namespace eddy {

/// What `core` takes: a plain struct with a `name`, bounds `low` and `high`, and a generic `operator()(cells, p)`.
template <class F>
concept core_formula = std::is_trivially_copyable_v<F> && requires {
    { F::name } -> std::convertible_to<const char*>;
    { F::low } -> std::convertible_to<double>;
    { F::high } -> std::convertible_to<double>;
};

namespace detail {

/// The `cells` that a user's formula gets.
template <class Site, class Lane, int N>
struct random_cells {
    const Site& at;
    word_t<Lane> finish;

    /// A number in [-1, 1] that belongs to the cell whose lowest corner is `cell`. Each `which` gives another.
    template <class Real>
    EDDY_INLINE constexpr Real random(const vec<Real, N>& cell, unsigned which = 0) const {
        return random_number<Lane>((at.hash_of(primal_of(cell)) + which * 0x68E31DA5) * finish);
    }
};

template <core_formula F>
struct user_formula : F, cubic_formula {
    // These hide any members of the user's that have the same names.
    using cubic_formula::sweeps, cubic_formula::sweeps_slopes, cubic_formula::by_rows, cubic_formula::spreads,
        cubic_formula::gives_position, cubic_formula::light, cubic_formula::use, cubic_formula::extra_inputs,
        cubic_formula::can_sweep, cubic_formula::repeat, cubic_formula::skew;
    static constexpr bool precompiled = false;
    static constexpr std::string_view spelled = F::name;
    // It goes into shaders.
    static_assert(!spelled.empty() && spelled.size() <= 32 &&
                      spelled.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos,
                  "eddy: a core's name is 1 to 32 lower-case letters");

    static constexpr unsigned family = [] {
        u64 hash = 0;
        for (const char c : spelled) hash = hashed(hash, int{c});
        return static_cast<unsigned>(hash) | 0x100; // Our own families are below that.
    }();

    template <bool Slopes, int Code, class Site, class Real, int N>
    EDDY_INLINE constexpr auto walk(const Site& at, const vec<Real, N>& p) const {
        return [this, at, p](const word_t<Real>& finish) EDDY_LAMBDA {
            using Out = output_t<Real, N, query<Slopes>>;
            return nan_unless_finite(
                p, Out(run(random_cells<Site, lane_t<Real>, N>{at, finish}, variables(p, query<Slopes>{}))));
        };
    }

    /// Its statistics are measured where they are needed.
    EDDY_API constexpr summary describe(space /*domain*/) const {
        summary s({.slope = 1, .finest_known = false});
        if (!std::is_empty_v<F> && std::is_constant_evaluated()) s.unnamed = true;
        else if (!std::is_empty_v<F>) s.identity = hash_of_bytes(0, static_cast<const F*>(this), sizeof(F));
        return s.span(F::low, F::high).doubt();
    }

private:
    template <class Cells, class Point>
    EDDY_FLAT EDDY_LAMBDA constexpr auto run(const Cells& cells, const Point& p) const {
        return F::operator()(cells, p);
    }
};

} // namespace detail

/// `core<Formula>{.seed}`: a core of your own, with one cell per unit. The formula gives the value at `p` from
/// `cells.random(cell)` and from where `p` lies relative to those cells. Seeds, octaves, channels, tiling, large
/// offsets, derivatives, `any_field` and shaders then work as they do for ours.
template <core_formula Formula>
using core = detail::basic_core<detail::user_formula<Formula>>;

} // namespace eddy
