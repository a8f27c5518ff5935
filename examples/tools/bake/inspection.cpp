#include "inspection.hpp"

#include "planes.hpp"

#include <cmath>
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
    for (std::set left{graphs::at(doc.definitions, doc.by_name.at(field.name)).root}; !left.empty();) {
        parts.push_back(left.extract(*left.rbegin()).value());
        for (const int operand : doc[parts.back()].operands) {
            if (operand >= 0) left.insert(operand);
        }
    }
    return parts;
}

/// The numbers, other than 0 and without their signs, that the field's calls of a node have as their second argument.
std::set<double> arguments_of(const baked_field& field, const std::string& node) {
    const graphs::version& version = *field.graph.held();
    std::set<double> numbers;
    for (const int id : parts_of(field)) {
        const graphs::expression& e = version.doc()[id];
        if (e.called == nullptr || e.called->name != node) continue;
        const graphs::value& given = graphs::builder::value_of(version, e.operands[1], field.dimensions);
        for (int a = 0; a < given.components(); ++a) numbers.insert(std::abs(given.numbers[a].wide));
    }
    numbers.erase(0);
    return numbers;
}

/// The lengths that could be periods, in rising order. A scale may stretch a tile, and tiles that are mixed repeat
/// after a common multiple.
std::set<double> possible_periods(const baked_field& field) {
    std::set<double> factors = arguments_of(field, "scale");
    factors.insert(1);
    std::set<double> lengths;
    for (const double period : arguments_of(field, "tile")) {
        for (const double factor : factors) {
            for (int times = 1; times <= 8 && lengths.size() < 1000; ++times) lengths.insert(times * period / factor);
        }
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

baked_field field_of(const eddy::graph& graph, const std::string& name, int dimensions) {
    const graphs::output made = output_named(graph, name, dimensions);
    // A stored field's bounds are those of all its components, whichever type holds it.
    const eddy::interval bounds = dimensions == 2 ? eddy::bounds<2>(eddy::any_field<2>(made.field))
                                                  : eddy::bounds<3>(eddy::any_field<3>(made.field));
    return {graph, name, dimensions, made.numbers, bounds};
}

std::pair<eddy::graph, std::string> with_node_around(const baked_field& field, const std::string& node) {
    const std::string text = field.graph.text();
    std::string name = node + "_of_field";
    for (int i = 0; text.find(name) != std::string::npos; ++i) name = node + "_of_field_" + std::to_string(i);
    return {eddy::parse(text + '\n' + name + " = " + node + '(' + field.name + ')'), name};
}

bool reads_parameter(const baked_field& field, const std::string& parameter) {
    const graphs::document& doc = field.graph.held()->doc();
    return std::ranges::count(parts_of(field), graphs::at(doc.definitions, doc.by_name.at(parameter)).root) > 0;
}

std::array<double, 3> periods_of(const baked_field& field) {
    return field.dimensions == 2 ? periods_in<2>(field) : periods_in<3>(field);
}

} // namespace tools
