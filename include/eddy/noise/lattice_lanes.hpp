// The walk of lattice.hpp at a single 3D point, with the cell's eight corners in lanes.
//
// Bit a of a lane's number says which end of axis a its corner is at. Each axis blends every lane with its partner
// along that axis, so the result ends up in lane 0. Before that, the three axes are worked on side by side.
#pragma once

#include "../lanes/across.hpp"
#include "lattice.hpp"

namespace eddy::detail {

template <class Rule>
class lattice_lanes {
    using lane = typename Rule::real;
    using word = word_t<lane>;

public:
    EDDY_INLINE lattice_lanes(const array<u32, 3>& key, const vec<single<float>, 3>& p) {
        const auto by_axis = [](const auto& x, const auto& y, const auto& z) EDDY_LAMBDA {
            return choose(constant<0, 1, 0, 0, 0, 1, 0, 0>() == 1, y,
                          choose(constant<0, 0, 1, 0, 0, 0, 1, 0>() == 1, z, x));
        };
        split_t<lane> cell(by_axis(in_all<lane>(p.x), in_all<lane>(p.y), in_all<lane>(p.z)));
        lane t = cell.fraction;
        constexpr u32 x = axis_multiplier[0], y = axis_multiplier[1], z = axis_multiplier[2];
        EDDY_UNROLL
        for (int l = 0; l < Rule::lattices; ++l) {
            if (l > 0) to_second_lattice(cell, t);
            const lane products = from_bits(cell.index * constant<x, y, z, 0, x, y, z, 0>());
            const auto weights = Rule::weigh(1, t);
            hash_[l] = lattice_share(l);
            take_axis<0>(l, products, constant<0, x, 0, x, 0, x, 0, x>() + in_all<isa_t<lane>>(key[0]),
                         Rule::lattices == 1 ? weights : Rule::weigh(0, t));
            take_axis<1>(l, products, constant<0, 0, y, y, 0, 0, y, y>() + in_all<isa_t<lane>>(key[1]), weights);
            take_axis<2>(l, products, constant<0, 0, 0, 0, z, z, z, z>() + in_all<isa_t<lane>>(key[2]), weights);
        }
    }

    EDDY_INLINE auto operator()(u32 finish) const {
        auto sum = over<3>(0, finish)[0];
        if constexpr (Rule::lattices == 2) sum = sum + over<3>(1, finish)[0];
        return one_lane<single<float>>(sum, 0);
    }

private:
    template <u32... Each>
    EDDY_INLINE static word constant() {
        static constexpr u32 words[] = {Each...};
        return to_bits(lane::load(reinterpret_cast<const float*>(words)));
    }

    template <int Axis>
    EDDY_INLINE void take_axis(int l, const lane& products, const word& rest, const typename Rule::weights& all) {
        hash_[l] = hash_[l] ^ fold(Axis, to_bits(from_lane<Axis>(products)) + rest);
        weights_[l][Axis] = for_lanes_of([](const lane& w) EDDY_LAMBDA { return from_lane<Axis>(w); }, all);
    }

    template <int Axes>
    EDDY_INLINE typename Rule::template partial<Axes> over(int l, u32 finish) const {
        if constexpr (Axes == 0) {
            return Rule::corner(hash_[l] * finish);
        } else {
            return blend_partners<Rule, Axes - 1, Axes - 1>(over<Axes - 1>(l, finish), weights_[l][Axes - 1]);
        }
    }

    array<word, Rule::lattices> hash_;
    array<array<typename Rule::weights, 3>, Rule::lattices> weights_;
};

} // namespace eddy::detail
