// Where a step ends beside an obstacle, as a stored field. Its program is shared by all versions of the graph, and
// by all lengths of step.
#pragma once

#include "../flow/particles/keep_out.hpp"
#include "outputs.hpp"

namespace eddy::detail::c {

/// An obstacle, ready for the end of a step. Both are null if there is none.
struct solids_ahead {
    std::shared_ptr<const void> owner{};
    node_ptr may_change{}; ///< 0 where `end` is sure to leave a step as it is, and else 1.
    node_ptr end{};
};

/// A stored field has one point, and these need two. So they are run with one tangent: each coordinate of the start is
/// followed by that of the end, and each number of the result by a 0.
template <int N>
struct step_end {
    /// A graph has too few expressions to reach this tag.
    static constexpr u32 elapsed_tag = ~u32{0};

    kept_out<any_field<N>, any_field<N>> solids; ///< Its flow is not read.
    std::shared_ptr<const graphs::version> version;
    literal elapsed;

    using real = tape::recorded<true>::real;

    /// The step's start with 0, and its end with 1.
    EDDY_RARE static vec<real, N> position(const tape::handle* point, int which) {
        array<tape::handle, N> coordinates{};
        for (int a = 0; a < N; ++a) {
            array<tape::handle, 2> both;
            tape::split_pair(point[a], both);
            coordinates[a] = both[which];
        }
        return tape::from_handles<vec<real, N>>(coordinates.at);
    }

    EDDY_RARE static void record_end(const void* self, const context& /*q*/, const tape::handle* point,
                                     tape::handle* results) {
        const step_end& own = *static_cast<const step_end*>(self);
        tape::handles_of(own.solids.end_of(position(point, 0), position(point, 1), own.elapsed), results);
    }

    EDDY_RARE static void record_may_change(const void* self, const context& /*q*/, const tape::handle* point,
                                            tape::handle* results) {
        const step_end& own = *static_cast<const step_end*>(self);
        const auto changes = own.solids.may_change(position(point, 0), position(point, 1), own.elapsed);
        tape::handles_of(select(changes, real(1), real(0)), results);
    }

    EDDY_API static literal number(const void* self, u32 tag) {
        const step_end& own = *static_cast<const step_end*>(self);
        return tag == elapsed_tag ? own.elapsed : own.version->owner_of(tag).number_with(tag);
    }
    EDDY_API static std::shared_ptr<const void> state(const void* self, u32 tag, const void* before) {
        return static_cast<const step_end*>(self)->version->owner_of(tag).state_after(before);
    }

    /// `g` is the graph at the end of a step that lasts for `dt`.
    EDDY_RARE static solids_ahead prepare(const graph& g, const selection& asked, literal dt) {
        const graphs::output made = output_of(g, asked);
        std::unique_ptr<graphs::view> distance = live_view(made, 0);
        distance->obstacle = made.field->obstacle;
        const any_field<N> obstacle(adopted(distance.release()));
        tape::live_output live = made.field->live;
        live.structure = hashed(made.structure, keep_out_shape, dt.wide == 0, tape::live_limit(dt.wide));
        live.number = &number;
        live.state = &state;
        // The placement of an obstacle that lies this deep in wrappers is recorded as constants.
        if (const auto* known = stored_obstacle<N>::of(obstacle); known != nullptr && known->depth > known->most_depth)
            live.structure = hashed(live.structure, live.whole);
        dt.tag = elapsed_tag;
        const auto own = std::make_shared<const step_end>(step_end{{obstacle, obstacle}, g.held(), dt});
        live.owner = own.get();
        const auto stored = [&](tape::lent_field::recorder record, int width) {
            auto* each = new tape::lent_field(N, width, own.get(), record);
            each->live = live;
            each->live.structure = hashed(live.structure, width);
            return adopted(each);
        };
        return {own, stored(&record_may_change, 1), stored(&record_end, N)};
    }
};

} // namespace eddy::detail::c
