// Where a step ends beside an obstacle, as a stored field. Its program is shared by all versions of the graph, and
// by all lengths of step.
#pragma once

#include "../flow/keep_out.hpp"
#include "outputs.hpp"

namespace eddy::detail::c {

/// An obstacle, ready for the end of a step.
struct solids_ahead {
    std::shared_ptr<const tape::stored> end{}; ///< A `step_end`, or null if there is no obstacle.

    struct solid {
        placement<single<double>, 3> place; ///< In 2D, z is 0.
        double travel;                      ///< How far it moves during the step.
    };
    /// If every member is a shape, these tell which particles it can't reach. Otherwise there are none.
    std::vector<solid> shapes{};
};

/// A stored field has one point, and this needs two. So it is run with one tangent: each coordinate of the start is
/// followed by that of the end, and each number of the result by a 0.
template <int N>
struct step_end {
    /// A graph has too few expressions to reach this tag.
    static constexpr u32 elapsed_tag = ~u32{0};

    kept_out<any_field<N>, any_field<N>> solids; ///< Its flow is not read.
    std::shared_ptr<const graphs::version> version;
    literal elapsed;

    EDDY_RARE static void record(const void* self, const context& /*q*/, const tape::handle* point,
                                 tape::handle* results) {
        const step_end& own = *static_cast<const step_end*>(self);
        const auto end = [&](int which) {
            array<tape::handle, N> coordinates{};
            for (int a = 0; a < N; ++a) {
                array<tape::handle, 2> both;
                tape::parts_of(point[a], tape::opcode::pair, both);
                coordinates[a] = both[which];
            }
            return tape::from_handles<vec<tape::recorded<true>::real, N>>(coordinates.at);
        };
        tape::handles_of(own.solids.end_of(end(0), end(1), own.elapsed), results);
    }

    EDDY_API static literal number(const void* self, u32 tag) {
        const step_end& own = *static_cast<const step_end*>(self);
        return tag == elapsed_tag ? own.elapsed : own.version->number(tag);
    }

    /// `g` is the graph at the end of a step that lasts for `dt`.
    EDDY_RARE static solids_ahead prepare(const graph& g, const selection& asked, literal dt) {
        const graphs::output made = output_of(g, asked);
        const any_field<N> obstacle(
            stored_parts{graphs::stored_view(live_view(g, asked)), made.field.attached, made.field.contents});
        tape::stored_type type = tape::type_of(*made.field.stored);
        type.components = N;
        type.record = {&record, nullptr};
        type.output.shape = hashed(made.shape, keep_out_shape, dt.wide == 0, tape::live_limit(dt.wide));
        type.output.number = &number;
        // The placement of an obstacle that lies this deep in wrappers is recorded as constants.
        if (const auto* known = stored_obstacle<N>::of(obstacle); known != nullptr && known->depth > known->most_depth)
            type.output.shape = hashed(type.output.shape,
                                       graphs::builder::value_of(*g.held(), root_of(g, asked.each_name()[0]), N).whole);
        dt.tag = elapsed_tag;
        const auto own = std::make_shared<const step_end>(step_end{{obstacle, obstacle}, g.held(), dt});
        return {tape::store(own, type), own->shapes()};
    }

private:
    EDDY_RARE std::vector<solids_ahead::solid> shapes() const {
        std::vector<solids_ahead::solid> all;
        bool only_shapes = true;
        solids.members.for_each([&](int, const auto& m) {
            const auto* known = stored_obstacle<N>::of(m.distance);
            only_shapes = only_shapes && known != nullptr && known->shape;
            if (!only_shapes) return;
            const auto& from = known->in_double;
            solids_ahead::solid made{{.has = from.has, .hull = from.hull, .gentlest = from.gentlest}, 0};
            for (int a = 0; a < N; ++a) {
                made.place.middle[a] = from.middle[a];
                made.travel += abs(from.velocity[a] * elapsed.wide).lanes;
            }
            all.push_back(made);
        });
        if (!only_shapes) all.clear();
        return all;
    }
};

} // namespace eddy::detail::c
