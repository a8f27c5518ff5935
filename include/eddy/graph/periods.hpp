// Finds after which lengths an output repeats. Its tiles give the lengths that might do, and samples decide.
#pragma once

#include "output.hpp"

#include <set>

namespace eddy::detail::graphs {

/// The expressions that an output is made of, in rising order.
EDDY_RARE inline std::vector<int> parts_of(const output& made) {
    std::vector<int> parts;
    if (made.field == nullptr) return parts;
    std::vector<char> reached(made.of->doc().expressions.size());
    at(reached, made.root) = 1;
    for (int id = made.root; id >= 0; --id) {
        if (at(reached, id) == 0) continue;
        parts.push_back(id);
        for (const int operand : made.of->doc()[id].operands) {
            if (operand >= 0) at(reached, operand) = 1;
        }
    }
    std::reverse(parts.begin(), parts.end());
    return parts;
}

/// The numbers of an expression, other than 0 and without their signs.
EDDY_RARE inline std::set<double> sizes_in(const output& made, int id) {
    const value& given = builder::value_of(*made.of, id, made.field->dimensions);
    std::set<double> sizes;
    for (int a = 0; a < given.components(); ++a) sizes.insert(abs(given.numbers[a].wide));
    sizes.erase(0);
    return sizes;
}

/// How far a `compose` or a `transform` moves the point that it reads along any axis, for a step of 1 along any other.
/// That is no use if the map is not linear, but the samples then find so.
EDDY_RARE inline std::set<double> slopes_of_map(const output& made, const expression& e) {
    std::set<double> slopes;
    if (e.called != nullptr && e.called->name == "transform") {
        for (const int id : parts_of({.field = made.field, .of = made.of, .root = e.operands[1]})) {
            if (made.of->doc()[id].is == expression::form::list) slopes.merge(sizes_in(made, id));
        }
    }
    for (int n = 1; n <= 4 && e.called != nullptr && e.called->name == "compose"; ++n) {
        const output position = output_of(made.of, {&e.operands[1], 1}, n);
        for (int a = 0; a < n && position.field != nullptr; ++a) {
            array<double, 4> point{}, here{}, there{};
            tape::run_point(*position.field, {nullptr, true}, point.at, here.at);
            point[a] = 1;
            tape::run_point(*position.field, {nullptr, true}, point.at, there.at);
            for (int k = 0; k < position.numbers; ++k) {
                if (const double slope = abs(there[k] - here[k]); positive(slope)) slopes.insert(slope);
            }
        }
    }
    return slopes;
}

/// The lengths that could be periods. Tiles that are mixed repeat after a common multiple.
EDDY_RARE inline std::set<double> possible_periods(const output& made, bool through_maps) {
    constexpr std::size_t most = 64;
    std::map<int, std::set<double>> tiles; // The periods of those in each expression, in its own units.
    for (const int id : parts_of(made)) {
        const expression& e = made.of->doc()[id];
        const int period = e.operand_for(argument_role::period);
        const int zoom = (std::max)(e.operand_for(argument_role::zoom), e.operand_for(argument_role::frequency));
        std::set<double>& own = tiles[id] = period >= 0 ? sizes_in(made, period) : std::set<double>();
        for (const int operand : e.operands) {
            if (tiles[operand].empty()) continue;
            std::set<double> factors = operand == e.operands[0] && zoom >= 0 ? sizes_in(made, zoom) : std::set{1.0};
            if (operand == e.operands[0] && through_maps) factors.merge(slopes_of_map(made, e));
            for (const double inner : tiles[operand]) {
                for (const double by : factors) {
                    if (own.size() < most) own.insert(inner / by);
                }
            }
        }
    }
    std::set<double> lengths;
    for (const double period : tiles[made.root]) {
        for (int times = 1; times <= 8; ++times) lengths.insert(times * period);
        for (const double other : tiles[made.root]) {
            int times = 1;
            while (times < 64 && !is_whole(times * period / other)) ++times;
            if (times < 64 && lengths.size() < most * 16) lengths.insert(times * period);
        }
    }
    return lengths;
}

/// Whether an output varies along an axis, and comes back to its values after `length`. The probes are far from the
/// origin, so that an obstacle in a tiled flow does not hide the period.
EDDY_RARE inline bool repeats(const output& made, int axis, double length) {
    double after_length = 0;
    double in_between = 0;
    u64 random = 1;
    for (int probe = 0; probe < 64; ++probe) {
        array<double, 4> start{};
        for (int a = 0; a < made.field->dimensions; ++a) {
            random = random * 48271 % 0x7FFFFFFF;
            start[a] = length * (static_cast<double>(random % 0x40000 | 1) / 0x10000 - 1000);
        }
        const auto values_after = [&](double shift) {
            array<double, 4> point = start;
            array<double, 4> values{};
            point[axis] += shift;
            tape::run_point(*made.field, {nullptr, true}, point.at, values.at);
            return values;
        };
        const auto first = values_after(0), again = values_after(length), other = values_after(0.382 * length);
        for (int k = 0; k < made.numbers; ++k) {
            after_length = (std::max)(after_length, abs(again[k] - first[k]));
            in_between = (std::max)(in_between, abs(other[k] - first[k]));
        }
    }
    return after_length < 1e-4 * in_between;
}

} // namespace eddy::detail::graphs
