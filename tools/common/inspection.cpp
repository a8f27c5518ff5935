#include "inspection.hpp"

#include "planes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

namespace tools {
namespace {

namespace graphs = eddy::detail::graphs;

graphs::output output_named(const eddy::graph& graph, std::string_view name, int dimensions) {
    return graph.output_of({&name, 1}, dimensions);
}

/// The places in the graph's text of the expressions that the field is made of.
std::vector<int> parts_of(const baked_field& field) {
    const graphs::document& doc = field.graph.held()->doc();
    std::vector<int> parts;
    // An expression comes after its operands.
    for (std::set left{graphs::root_of(field.graph, field.name)}; !left.empty();) {
        parts.push_back(left.extract(*left.rbegin()).value());
        for (const int operand : doc[parts.back()].operands) {
            if (operand >= 0) left.insert(operand);
        }
    }
    return parts;
}

/// The numbers of an expression, other than 0 and without their signs.
std::set<double> sizes_in(const baked_field& field, int id) {
    const graphs::value& given = graphs::builder::value_of(*field.graph.held(), id, field.dimensions);
    std::set<double> sizes;
    for (int a = 0; a < given.components(); ++a) sizes.insert(std::abs(given.numbers[a].wide));
    sizes.erase(0);
    return sizes;
}

/// The factors by which a call shrinks what it reads: those of a scale, a fractal's frequency, or 1.
std::set<double> zooms_of(const baked_field& field, const graphs::expression& e) {
    for (std::size_t k = 0; e.called != nullptr && k < std::min(e.called->arguments.size(), e.operands.size()); ++k) {
        const std::string& name = e.called->arguments[k].name;
        if ((name == "factor" || name == "frequency") && e.operands[k] >= 0) return sizes_in(field, e.operands[k]);
    }
    return {1};
}

bool is_tile(const graphs::expression& e) { return e.called != nullptr && e.called->name == "tile"; }

/// The lengths that could be periods, in rising order. Tiles that are mixed repeat after a common multiple.
std::set<double> possible_periods(const baked_field& field) {
    constexpr std::size_t most = 64;
    const std::vector<int> parts = parts_of(field);
    std::map<int, std::set<double>> tiles; // The periods of those in each expression, in its own units.
    for (auto id = parts.rbegin(); id != parts.rend(); ++id) {
        const graphs::expression& e = field.graph.held()->doc()[*id];
        std::set<double>& own = tiles[*id] = is_tile(e) ? sizes_in(field, e.operands[1]) : std::set<double>();
        for (const int operand : e.operands) {
            for (const double period : tiles[operand]) {
                for (const double zoom : operand == e.operands[0] ? zooms_of(field, e) : std::set{1.0}) {
                    if (own.size() < most) own.insert(period / zoom);
                }
            }
        }
    }
    std::set<double> lengths;
    for (const double period : tiles[parts[0]]) {
        for (int times = 1; times <= 8; ++times) lengths.insert(times * period);
    }
    return lengths;
}

/// Whether the field varies along an axis, and comes back to its values after `length`. The probes are far from the
/// origin, so that an obstacle in a tiled flow does not hide the period.
template <int N>
bool repeats(const eddy::field_set<N>& field, int axis, double length) {
    std::minstd_rand random;
    std::vector<eddy::vec<double, N>> points;
    while (points.size() < 3 * 64) {
        eddy::vec<double, N> p;
        for (int a = 0; a < N; ++a) p[a] = length * (static_cast<double>(random() % 0x40000 | 1) / 0x10000 - 1000);
        for (const double shift : {0.0, length, 0.382 * length}) points.emplace_back(p)[axis] += shift;
    }
    const auto values = planes_of<double>(field, points, points.size());
    double after_length = 0;
    double in_between = 0;
    for (std::size_t i = 0; i < values.size(); i += 3) {
        after_length = std::max(after_length, std::abs(values[i + 1] - values[i]));
        in_between = std::max(in_between, std::abs(values[i + 2] - values[i]));
    }
    return after_length < 1e-4 * in_between;
}

template <int N>
std::array<double, 3> periods_in(const baked_field& field) {
    const auto lengths = possible_periods(field);
    const auto set = field.graph.fields<N>({field.name});
    std::array<double, 3> periods{};
    for (int a = 0; a < N; ++a) {
        const auto found = std::ranges::find_if(lengths, [&](double length) { return repeats(set, a, length); });
        if (found != lengths.end()) periods[static_cast<std::size_t>(a)] = *found;
    }
    return periods;
}

} // namespace

eddy::graph_problem problem_in(const eddy::graph& graph, const std::string& name, int dimensions) {
    return output_named(graph, name, dimensions).problem;
}

bool is_constant(const eddy::graph& graph, const std::string& name) {
    const graphs::built& made = graphs::builder::value_of(*graph.held(), graphs::root_of(graph, name), 3);
    return made.failed == nullptr && !made.is_field();
}

baked_field field_of(const eddy::graph& graph, const std::string& name, int dimensions) {
    const graphs::output made = output_named(graph, name, dimensions);
    const auto about = made.field->describe(eddy::detail::space(dimensions).tightly());
    return {graph, name, dimensions, made.numbers, eddy::detail::as_interval(about.values()), largest_cell_in(about)};
}

std::pair<eddy::graph, std::string> with_node_around(const baked_field& field, const std::string& node) {
    const std::string text = field.graph.text();
    std::string name = node + "_of_field";
    for (int i = 0; text.find(name) != std::string::npos; ++i) name = node + "_of_field_" + std::to_string(i);
    return {eddy::parse(text + '\n' + name + " = " + node + '(' + field.name + ')'), name};
}

bool reads_parameter(const baked_field& field, const std::string& parameter) {
    return std::ranges::count(parts_of(field), graphs::root_of(field.graph, parameter)) > 0;
}

bool has_tile(const baked_field& field) {
    return std::ranges::any_of(parts_of(field), [&](int id) { return is_tile(field.graph.held()->doc()[id]); });
}

std::array<double, 3> periods_of(const baked_field& field) {
    return field.dimensions == 2 ? periods_in<2>(field) : periods_in<3>(field);
}

std::string did_you_mean(const std::string& typed, const std::vector<std::string>& names) {
    graphs::suggestion nearest(typed);
    for (const std::string& name : names) nearest.consider(name);
    return nearest.text();
}

} // namespace tools
