// A potential with obstacles in it, and all that is worked out about them once, for every point to use.
#pragma once

#include "../../core/once.hpp"
#include "../obstacles/probes.hpp"
#include "../obstacles/stored_obstacle.hpp"
#include "deflect.hpp"
#include "width.hpp"
#include "wind.hpp"

#include <memory>
#include <type_traits>

namespace eddy::detail {

template <class F>
concept may_have_wind = may_hold<F, mark::wind>;

/// Refuses where a mask is set. A recording does so only if it is set whatever the time.
template <class T, class Isa>
EDDY_API constexpr void refuse_where(const mask<T, Isa>& bad, const char* reason) {
    if constexpr (tracing<Isa>) Isa::refuse_where(bad, reason);
    else vet(!any(bad), reason).of_meaning_only();
}

/// Room for a value that is seldom needed. GCC would clear all of a std::optional first.
template <class T>
union room_for {

    T held;

    EDDY_INLINE constexpr room_for() {} // NOLINT(*-use-equals-default)
};

/// With `Solid`, the members are obstacles for the flow to slide along. Otherwise they are a region.
template <field F, member_range Members, bool Solid>
class scene {
    static constexpr int fixed = Members::fixed_count;

public:
    static constexpr bool windy = Solid && may_have_wind<F>;
    static constexpr bool over_hills = Solid && deflection<Members, windy>::over_hills;
    static constexpr bool fitted_in_3d = windy || (Solid && may_hold<Members, mark::motion>);
    template <class Lane, int N>
    using survey_t = survey<Lane, N, fixed, N == 3 && fitted_in_3d>;

    potential<F> ambient;
    Members members;

    EDDY_API constexpr scene(const F& f, const Members& m) : ambient(f), members(m), kept_() {
        if constexpr (fixed == 0) {
            if (!vet(m.count() <= Members::capacity, "boundary takes at most 256 obstacles that are chosen at run time",
                     m.count()))
                members.all.resize(1);
            kept_ = std::make_shared<list_surveys<list_dimensions<Members>>>();
        }
    }

    /// `use(survey)`, for a kernel that computes in `Lane`.
    template <class Lane, int N, class Use>
    EDDY_INLINE constexpr auto with_survey(const Use& use) const {
        using T = typename Lane::precision;
        if constexpr (tracing<typename Lane::isa>) {
            return use(find<Lane, N>());
        } else if constexpr (fixed == 0) {
            return use(kept_->template in<T>([this] { return find<single<T>, N>(); }));
        } else {
            const auto& kept = operand_at<(N - 2) * 2 + sizeof(T) / 8>(kept_);
            const survey_t<single<T>, N>* found = kept.find();
            if constexpr (may_change<F> || may_change<Members>) {
                if (found != nullptr && any(fingerprint(*found) != found->fingerprint)) found = nullptr;
            }
            room_for<survey_t<single<T>, N>> fresh;
            if (found == nullptr) [[unlikely]]
                found = &survey_anew(kept, fresh);
            return use(*found);
        }
    }

    /// See batch/grouping.hpp.
    template <class Lane, int N>
    EDDY_INLINE Lane group_of(const vec<Lane, N>& p) const {
        return with_survey<Lane, N>([&](const auto& found) EDDY_LAMBDA { return member_near(members, found, p); });
    }

    /// A list's surveys, of which those that `with_survey` has given are there.
    EDDY_API const auto& surveys() const { return kept_; }

    EDDY_API constexpr summary describe(space domain) const {
        summary s = ambient.describe(domain);
        members.for_each([&](int, const auto& m) {
            // An obstacle changes the flow only near itself, so it is not measured. Its own noise is never a channel.
            summary solid = m.distance.describe(domain);
            solid.slope_known = true;
            solid.cores = {};
            solid.identity = solid.offsets = 0;
            s.join(solid);
            s.finest = s.finest.at_least(m.inverse_width.wide > 0 ? m.inverse_width.wide : 1);
        });
        s.mean_known = s.finest_known = false;
        s.placed = true;
        s.growth_masked = s.growth_masked || (s.grows && !Solid);
        s.span(-unbounded, unbounded);
        s.untileable = "tile: an obstacle or a plume does not repeat. Tile the potential inside it";
        return s;
    }

private:
    template <class T, int N>
    using kept_survey = once<survey_t<single<T>, N>>;

    struct set_surveys : numbered<0, kept_survey<float, 2>>,
                         numbered<1, kept_survey<double, 2>>,
                         numbered<2, kept_survey<float, 3>>,
                         numbered<3, kept_survey<double, 3>> {};

    template <class Lane, int N, bool Fitted>
    EDDY_APART constexpr const auto& survey_anew(const once<survey<Lane, N, fixed, Fitted>>& kept,
                                                 room_for<survey<Lane, N, fixed, Fitted>>& fresh) const {
        const auto& made = *std::construct_at(&fresh.held, find<Lane, N>());
        kept.get([&] { return made; });
        return made;
    }

    template <class Lane, int N>
    EDDY_FLAT EDDY_APART constexpr vec<Lane, potential_size<N>> probe_potential(const vec<Lane, N>& p) const {
        return sample(ambient, p, plain_query<Lane>{});
    }

    template <class Lane, int N, bool Fitted>
    EDDY_APART constexpr Lane fingerprint(const survey<Lane, N, fixed, Fitted>& s) const {
        Lane sum = 0;
        members.for_each([&]<class M>(int i, const member<M>& m) {
            // The point is off the centre, where a small move would not show.
            const auto at = s.anchors[i].centre + make_vec<N>([](int a) { return 0.21875 + 0.171875 * a * a; });
            if constexpr (may_change<M>) sum = sum + probe_distance(m.distance, at);
            if constexpr (may_change<F>) {
                const auto psi = probe_potential(at);
                for (int c = 0; c < psi.size(); ++c) sum = sum + psi[c] * (c + 1);
            }
        });
        return sum;
    }

    template <class Lane, int N>
    EDDY_APART constexpr survey_t<Lane, N> find() const {
        const int count = members.count();
        survey_t<Lane, N> s{list<anchor<Lane, N>, fixed>(count), zero_vec<Lane, N>(), {}, 0, {}, {}, 0, {}};
        members.for_each([&](int i, const auto& m) {
            s.anchors[i] = {locate(known_placement<Lane, N>(m.distance), m.distance), read<Lane>(m.inverse_width)};
            vet(!Solid || !s.anchors[i].has.hidden_motion,
                "an adaptor hides this obstacle's motion. Apply moving outside it")
                .of_meaning_only();
        });

        measured_wind<Lane, N> wind{make_vec<potential_size<N>>([](int) { return zero_vec<Lane, N>(); })};
        if constexpr (windy) wind = measure_wind<Lane, N>([&](const auto& p) { return probe_potential(p); });
        const auto blows = length(wind.velocity()) > 0;
        const summary air = ambient.describe(space(N).roughly());
        const eddy_sizes sizes(air);
        for (int i = 0; i < count && Solid && air.growth_masked; ++i) {
            const auto& a = s.anchors[i];
            refuse_where(a.is_half_space() & (-a.size * select(a.inverse_width > 0, a.inverse_width, 1) > 1),
                         "a wind under a mask or in a plume can't follow hills. Outside boundary, add the potential "
                         "cross(velocity, up) * height_above_ground * mask, which does");
        }
        if constexpr (over_hills) s.hills = find_terrain(s.anchors, members, blows, read<Lane>(sizes.coarsest));
        if constexpr (windy) s.blocked = blocked_part(wind.velocity(), s.anchors, count, s.hills.relief);
        if constexpr (over_hills) s.hills.blow(wind.velocity() - s.blocked, s.anchors, count);
        if constexpr (Solid) settle_widths(s.anchors, members, wind.velocity(), sizes);
        else settle_width(s.anchors[0], Lane(0), blows);

        const auto potential_at = [&](const vec<Lane, N>& p) {
            return unblocked<windy>(probe_potential(p), p, s.blocked);
        };
        s.gauge = {zero_vec<Lane, 3>(), zero_vec<Lane, 3>()};
        if constexpr (N == 3 && windy) {
            s.gauge = find_common_gauge(s.anchors, potential_at);
            if constexpr (!holds<F, mark::wind>) s.gauge.rise = select(blows, s.gauge.rise, 0);
        }
        for (int i = 0; i < count; ++i) {
            auto& a = s.anchors[i];
            refuse_where(blows & (a.miss * a.inverse_depth > 4),
                         "boundary can't find the centre of this distance field, which a wind needs. State it with "
                         "moving(obstacle, zero, zero, centre), and give separate solids to obstacles(...)");
            if constexpr (over_hills) {
                refuse_where(blows & a.is_half_space() & (a.height_unit <= 0) & (a.size < -0.125),
                             "a wind can follow the hills of only one ground, whose field is not cut off above it. "
                             "Give a ceiling or a wall that has no end as a plane");
            }
            a.level = potential_at(a.centre);
            a.level_from = a.centre;
            if constexpr (N == 3 && windy) a.level = a.level - s.gauge.at(a.centre);
            if constexpr (over_hills) lift_level(a, s.hills, s.anchors, members);
        }
        const auto contacts = find_contacts(s.anchors, members);
        for (int i = 0; i < count; ++i) s.flush = most(s.flush, s.anchors[i].flush);
        if (count > 1) share_levels(s.anchors, contacts);

        if constexpr (N == 3 && fitted_in_3d) {
            const auto slope = wind.slope - crossing(s.blocked * 0.5) - select(blows, s.gauge.slope(), 0);
            list<affine_field<Lane>, fixed> common(count);
            for (int i = 0; i < count; ++i)
                common[i] = {slope, product(slope, s.anchors[i].middle - s.anchors[i].level_from)};
            s.fitted = {s.anchors, contacts, wind.velocity() - s.blocked, common, s.hills.rise};
        }
        if constexpr (fixed == 0) find_neighbours(s, count);
        s.fingerprint = fingerprint(s);
        return s;
    }

    template <class Lane, class Potential>
    EDDY_API constexpr common_gauge<Lane> find_common_gauge(const list<anchor<Lane, 3>, fixed>& anchors,
                                                            const Potential& potential_at) const {
        auto up = zero_vec<Lane, 3>();
        auto along = up;
        for (int i = 0; i < members.count(); ++i) {
            up = select(dot(up, up) > 0, up, anchors[i].up);
            along = select(dot(along, along) < dot(anchors[i].along, anchors[i].along), anchors[i].along, along);
        }
        const auto axis = select(dot(up, up) > 0, up, along);
        const auto rise = (potential_at(axis * wind_range) - potential_at(axis * -wind_range)) * (0.5 / wind_range);
        return {axis, select(dot(rise, rise) < 0x1p40, select(dot(up, up) > 0, -rise, rise), 0)};
    }

    std::conditional_t<(fixed > 0), set_surveys, std::shared_ptr<list_surveys<list_dimensions<Members>>>> kept_;
};

} // namespace eddy::detail
