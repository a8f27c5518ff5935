// The arguments of one use of a node, as its factory sees them. They are built, and are of the kinds in the table.
#pragma once

#include "../flow/analytic.hpp"
#include "numbers.hpp"
#include "version.hpp"

namespace eddy::detail::graphs {

class call {
public:
    const int dimensions;

    EDDY_API call(const version& of, int id, int n) : dimensions(n), version_(of), e_(of.doc()[of.doc().behind(id)]) {}

    EDDY_API const version& of() const { return version_; }
    EDDY_API const expression& written() const { return e_; }
    EDDY_API bool is(std::string_view name) const { return e_.called != nullptr && e_.called->name == name; }
    EDDY_API bool is_list() const { return e_.is == expression::form::list; }

    /// How many places for arguments it has, repeats included.
    EDDY_API int count() const { return count_of(e_.operands); }
    EDDY_API bool has(int k) const { return k < count() && at(e_.operands, k) >= 0; }

    EDDY_API const node_argument& argument(int k) const {
        const std::vector<node_argument>& all = e_.called->arguments;
        return k < count_of(all) ? at(all, k)
                                 : *std::find_if(all.begin(), all.end(), [](const auto& a) { return a.repeats; });
    }

    /// The places of an argument that repeats.
    EDDY_API std::vector<int> repeats_of(int k) const {
        std::vector<int> places(has(k) ? 1 : 0, k);
        for (int more = count_of(e_.called->arguments); more < count(); ++more) places.push_back(more);
        return places;
    }

    /// The dimensions in which argument k is read.
    EDDY_API int dimensions_of(int k) const {
        return k == 0 && e_.called != nullptr && e_.called->source_dimensions != nullptr
                   ? e_.called->source_dimensions(*this)
                   : dimensions;
    }

    EDDY_API const built& operator[](int k) const {
        return *version_.slot_of(at(e_.operands, k), dimensions_of(k)).get();
    }

    /// Argument k as a call or a list of its own.
    EDDY_API call inner(int k) const { return {version_, at(e_.operands, k), dimensions_of(k)}; }

    /// A number that may change with no new recording. It must only be read through `read`.
    EDDY_API live live_number(int k) const {
        return has(k) ? live((*this)[k].numbers[0]) : live(*argument(k).fallback);
    }

    /// A number that the recording depends on.
    EDDY_API double number(int k) const {
        if (has(k)) depend_on((*this)[k].whole);
        return static_cast<double>(live_number(k));
    }

    template <class Choice>
    EDDY_API Choice choice(int k) const {
        return static_cast<Choice>(static_cast<int>(number(k)));
    }

    EDDY_API eddy::seed seed(int k) const {
        const double x = number(k);
        return has(k) ? (*this)[k].as_seed() : eddy::seed(x);
    }

    EDDY_API const table& nodes() const { return *version_.doc().nodes; }

    // These fail, and give what a factory then returns.

    [[nodiscard]] EDDY_RARE value refuse(const std::string& cause, bool of_dimensions = false) const {
        if (!has_complaint()) building::current->offset = e_.offset;
        fail(cause, of_dimensions);
        return {};
    }

    /// The message points at argument k.
    [[nodiscard]] EDDY_RARE value refuse_at(int k, const std::string& cause, bool of_dimensions = false) const {
        fail_at(k, cause, of_dimensions);
        return {};
    }

    EDDY_RARE void fail_at(int k, const std::string& cause, bool of_dimensions = false) const {
        if (!has_complaint() && has(k)) building::current->offset = version_.doc()[at(e_.operands, k)].offset;
        fail(cause, of_dimensions);
    }

private:
    const version& version_;
    const expression& e_;
};

/// The axis that an argument of `project` names, or -1.
EDDY_APART inline int axis_at(const call& c, int k) {
    for (int a = 0; a < 4; ++a) {
        if (c.inner(k).is(std::string_view("xyzw").substr(static_cast<unsigned>(a), 1))) return a;
    }
    return -1;
}

/// The knots of a call of `curve`. They are its arguments, or the items of one list.
EDDY_APART inline std::vector<call> knots_of(const call& curve) {
    std::vector<call> knots;
    const call first = curve.inner(1);
    if (curve.repeats_of(1).size() == 1 && first.is_list() && first.inner(0).is_list()) {
        for (int k = 0; k < first.count(); ++k) knots.push_back(first.inner(k));
    } else {
        for (const int k : curve.repeats_of(1)) knots.push_back(curve.inner(k));
    }
    return knots;
}

/// Whether a potential may have a uniform wind in it, which changes how `boundary` treats its obstacles.
EDDY_API inline bool may_blow(const value& potential) {
    return potential.holds(mark::wind | mark::users) || potential.contents().positional;
}

/// Notes that the recording depends on the estimates of a field's statistics, or on a measurement of it.
EDDY_APART inline void depend_on_statistics(const value& f, int dimensions) {
    if (!building::current->live) return;
    const summary s = f.describe(space(dimensions));
    depend_on(s.identity, s.low.lanes, s.high.lanes, s.spread.value.lanes, s.slope.value.lanes, s.coarsest.value.lanes);
}

/// Notes that a number scales the domain of `source`. That stays live unless a query is scaled too, by which a tile, a
/// footprint, a large offset or the shift of a channel passes down. The first three note `zooms` themselves.
EDDY_APART inline void zoom_by(const built& factor, const built& source) {
    building::current->result.zooms = hashed(building::current->result.zooms, factor.whole);
    if (source.is_field() && !source.contents().cored &&
        (source.holds(mark::noise | mark::users) || source.describe(space(4).roughly()).masked))
        depend_on(factor.whole);
}

} // namespace eddy::detail::graphs
