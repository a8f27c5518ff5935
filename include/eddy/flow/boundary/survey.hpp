// All that is worked out once about the obstacles in a potential, for every point to use.
#pragma once

#include "terrain.hpp"

#include <atomic>
#include <type_traits>

namespace eddy::detail {

struct no_gauges {};

/// Whether the layer of one member of a list meets the layer of another, and the range in which its gauge is blended.
struct meeting {
    bool layer;
    bool blend;
};

/// What a scene's kernel needs to know, in one precision and number of dimensions.
template <class Lane, int N, int Count, bool Fitted>
struct survey {
    list<anchor<Lane, N>, Count> anchors;
    vec<Lane, N> blocked; ///< The part of the wind that half spaces leave no way for.
    terrain<Lane, N> hills;
    Lane flush; ///< 1 if any members share a face.
    common_gauge<Lane> gauge;
    std::conditional_t<Fitted, fitted_gauges<Lane, Count>, no_gauges> fitted;
    Lane fingerprint; ///< A sum of samples of the user's functions, which tells when one has changed.
    std::conditional_t<Count == 0, pair_table<meeting, 0>, no_gauges> meets;
};

/// Fills in how far each member of a list reaches, and which meet.
template <class Lane, int N, bool Fitted>
EDDY_API void find_neighbours(survey<Lane, N, 0, Fitted>& s, int count) {
    list<vec<Lane, 2>, 0> radii(count);
    for (int i = 0; i < count; ++i) {
        auto& a = s.anchors[i];
        a.layer_ends = a.clear_beyond(1 / a.inverse_width);
        a.blend_ends = a.clear_beyond(blend_range / a.inverse_width);
        radii[i] = sqrt(vec{a.layer_ends, a.blend_ends});
    }
    s.meets = pair_table<meeting, 0>(count);
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j < count; ++j) {
            const Lane beyond_layer = length(s.anchors[i].middle - s.anchors[j].middle) - radii[i].x;
            s.meets(i, j) = {!none_set(beyond_layer <= radii[j].x), !none_set(beyond_layer <= radii[j].y)};
        }
    }
}

/// A list's survey in each precision. Threads that need one at once may each make it, and the first to finish keeps it.
template <int N>
class list_surveys {
    template <class T>
    using survey_in = survey<single<T>, N == 2 ? 2 : 3, 0, N != 2>;

public:
    EDDY_API list_surveys() {}
    list_surveys(const list_surveys&) = delete;
    list_surveys& operator=(const list_surveys&) = delete;
    EDDY_API ~list_surveys() {
        for (const auto& slot : narrow_) delete slot.load();
        for (const auto& slot : wide_) delete slot.load();
    }

    template <class T, class Find>
    EDDY_INLINE const survey_in<T>& in(const Find& find) {
        const survey_in<T>* known = kept<T>().load(std::memory_order_acquire);
        return known != nullptr ? *known : made<T>(find);
    }

    /// One that is there already.
    template <class T>
    EDDY_INLINE const survey_in<T>& in() {
        return *kept<T>().load(std::memory_order_acquire);
    }

private:
    /// A survey that was refused is kept apart, where no later use finds it, so that those are refused too.
    template <class T>
    EDDY_INLINE std::atomic<const survey_in<T>*>& kept(bool refused = false) {
        if constexpr (sizeof(T) == 4) return narrow_[refused ? 1 : 0];
        else return wide_[refused ? 1 : 0];
    }

    template <class T, class Find>
    EDDY_APART const survey_in<T>& made(const Find& find) {
        const survey_in<T>* fresh = new survey_in<T>(find());
        const survey_in<T>* first = nullptr;
        if (kept<T>(has_complaint()).compare_exchange_strong(first, fresh)) return *fresh;
        delete fresh;
        return *first;
    }

    std::atomic<const survey_in<float>*> narrow_[2]{};
    std::atomic<const survey_in<double>*> wide_[2]{};
};

} // namespace eddy::detail
