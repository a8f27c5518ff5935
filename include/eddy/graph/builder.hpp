// Builds the value of an expression for points of some dimension, and first those of its operands.
#pragma once

#include "call.hpp"

#include <exception>
#include <new>

namespace eddy::detail::graphs {

/// Runs `work`, and returns what it was refused for, or nothing.
template <class Work>
EDDY_API std::string refusal_of(const Work& work) {
    std::string cause;
    const scoped listening(complaint, &cause);
#if defined(EDDY_EXCEPTIONS)
    // An application's own node may throw.
    try {
        work();
    } catch (const std::bad_alloc&) {
        throw; // It is no fault of the graph, and a refusal would be kept for good.
    } catch (const std::exception& error) {
        if (cause.empty()) cause = *error.what() != '\0' ? error.what() : "an exception was thrown";
    }
#else
    work();
#endif
    return cause.starts_with("eddy: ") ? cause.substr(6) : cause;
}

class builder {
public:
    /// A graph may be as deep as it is long, so this keeps a stack of its own.
    EDDY_APART static const built& value_of(const version& v, int root, int dimensions) {
        std::vector<task> stack;
        if (v.slot_of(root, dimensions).get() == nullptr) stack.push_back({root, dimensions, 0});
        while (!stack.empty()) {
            task& t = stack.back();
            const expression& e = v.doc()[t.id];
            // The first operand goes last, because its dimensions may depend on the others.
            const int count = count_of(e.operands);
            const int k = count > 0 ? (t.done + 1) % count : 0;
            const int n =
                t.done < count && e.is == form::call ? call(v, t.id, t.dimensions).dimensions_of(k) : t.dimensions;
            const bool waits = t.done < count && at(e.operands, k) >= 0;
            const built* operand = waits ? v.slot_of(at(e.operands, k), n).get() : nullptr;
            if (waits && operand == nullptr) {
                stack.push_back({at(e.operands, k), n, 0});
            } else if (t.done < count && (!waits || operand->failed == nullptr)) {
                ++t.done;
            } else {
                auto made = std::make_unique<built>();
                if (waits) made->failed = operand->failed;
                else build(v, t.id, t.dimensions, *made);
                v.slot_of(t.id, t.dimensions).fill(std::move(made));
                stack.pop_back();
            }
        }
        return *v.slot_of(root, dimensions).get();
    }

private:
    using form = expression::form;

    struct task {
        int id;
        int dimensions;
        int done; ///< How many of its operands are built.
    };

    EDDY_APART static void build(const version& v, int id, int dimensions, built& made) {
        const expression& e = v.doc()[id];
        building now{made, dimensions, e.live, e.offset, v.parts[dimensions - 1]};
        const scoped current(building::current, &now);
        made.first_tag = version::first_tag(e, dimensions);
        made.structure = made.whole = hashed(0, id, dimensions);
        const std::string cause = refusal_of([&] {
            value& result = made;
            if (e.is == form::parameter) result = parameter_value(v, e.target, made);
            else if (e.is == form::name) result = taken_in(*v.slot_of(e.operands[0], dimensions).get(), made);
            else if (e.is == form::call || e.is == form::list) result = called(v, call(v, id, dimensions), made);
            else result = {.is = value::sort::numbers, .numbers = {e.number}, .exact = e.exact};
            if (made.is_numbers() && made.width == 0 && !made.exact && made.is_small() &&
                is_whole(made.numbers[0].wide))
                made.exact = made.as_seed();
        });
        made.written = made.whole;
        if (!cause.empty())
            made.failed = std::make_shared<failure>(
                failure{now.offset, v.doc().with_advice(cause, e.comma), now.of_dimensions, now.of_output});
    }

    EDDY_APART static value parameter_value(const version& v, int which, built& made) {
        value own = at(v.parameters, which);
        made.whole = hashed(made.whole, own.exact.value_or(0));
        for (int a = 0; a < own.components(); ++a) {
            made.whole = hashed(made.whole, own.numbers[a].wide);
            if (v.fixed.empty() || at(v.fixed, which) == 0) own.numbers[a] = noted({own.numbers[a], nullptr, {}});
        }
        return own;
    }

    EDDY_API static const value& taken_in(const built& operand, built& made) {
        made.structure = hashed(made.structure, operand.structure);
        made.whole = hashed(made.whole, operand.whole);
        made.zooms = hashed(made.zooms, operand.zooms);
        made.measurements = (std::max)(made.measurements, operand.measurements);
        made.fractals = (std::max)(made.fractals, operand.fractals);
        made.taps = (std::max)(made.taps, operand.taps);
        made.marks |= operand.marks;
        made.foreign = made.foreign || operand.foreign;
        return operand;
    }

    EDDY_APART static value called(const version& v, const call& c, built& made) {
        const node_row& n = c.is_list() ? *v.doc().nodes->find("[]") : *c.written().called;
        if (c.dimensions < n.fewest_dimensions || c.dimensions > n.most_dimensions) {
            fail(n.name + " needs a point of " + std::to_string(n.fewest_dimensions) +
                     (n.fewest_dimensions < n.most_dimensions ? " to " + std::to_string(n.most_dimensions) : "") +
                     " dimensions, but is read in " + std::to_string(c.dimensions),
                 true);
        }
        for (int i = 1; i <= c.count() && !has_complaint(); ++i) {
            const int k = i % c.count();
            if (!c.has(k)) continue;
            taken_in(c[k], made);
            // A union only lists its sides' members. Any other node may store a new field for each.
            if (const obstacle_facts* solid = c[k].obstacle(); solid != nullptr && solid->member_count > 1)
                spend(solid->member_count * (c.is("min") || c.is("obstacles") ? 1 : 16));
            if (!c.is_list()) vet_argument(c, k);
        }
        if (has_complaint()) return {};
        value result = n.make(c);
        result.marks |= made.marks;
        return result;
    }

    EDDY_APART static void vet_argument(const call& c, int k) {
        const node_argument& a = c.argument(k);
        const value& v = c[k];
        const auto must_be = [&](bool holds, const std::string& wanted, const std::string& found, bool of_dimensions) {
            if (!holds)
                c.fail_at(k,
                          (c.written().called->spelling > spelling::braces ? "this operand" : a.name) + " must be " +
                              wanted + ", but is " + found,
                          of_dimensions);
        };
        const auto of_sort = [&](bool holds, const char* wanted, bool of_dimensions = false) {
            if (!holds) must_be(false, wanted, v.in_words(), of_dimensions);
        };
        const auto is_named_node = [&] {
            return std::any_of(a.words.begin(), a.words.end(),
                               [&](const std::string& name) { return c.inner(k).is(name); });
        };
        const double x = v.numbers[0].wide;
        switch (a.kind) {
        case argument_kind::field:
            of_sort(v.is != value::sort::other || is_named_node(),
                    "a field, a number, or a vector of 1 to 4 numbers or scalar fields");
            break;
        case argument_kind::scalar_field:
            of_sort(v.is != value::sort::other && v.width == 0, "a scalar field or a number", v.is_field());
            break;
        case argument_kind::vector:
        case argument_kind::per_axis:
            of_sort(v.is_numbers() && (v.width > 0 || a.kind == argument_kind::per_axis),
                    a.kind == argument_kind::vector ? "a vector of numbers" : "a number or a vector of numbers");
            if (v.width > 0 && v.width != c.dimensions)
                of_sort(false, ("a vector of " + std::to_string(c.dimensions) + " components, as the point is").c_str(),
                        true);
            break;
        case argument_kind::list:
            of_sort(c.inner(k).is_list() || c.inner(k).is("oblique_xy") || c.inner(k).is("oblique_xz"),
                    "a list in square brackets");
            return;
        case argument_kind::node:
            if (!is_named_node()) c.fail_at(k, a.name + " must be " + any_of(a.words));
            return;
        default:
            of_sort(v.is_numbers() && v.width == 0, "a number");
            if (a.kind == argument_kind::flag && x != 0 && x != 1) must_be(false, "true or false", digits_of(x), false);
            if (a.kind == argument_kind::seed && !v.exact && !v.is_small())
                must_be(false, "a whole number of up to 64 bits", digits_of(x), false);
        }
        for (int i = 0; i < v.components() && v.is_numbers(); ++i) {
            const double own = v.numbers[i].wide;
            if (!is_finite(own)) must_be(false, "finite", digits_of(own), false);
            else if (own < a.low || own > a.high) must_be(false, range_in_words(a), digits_of(own), false);
        }
    }

public:
    EDDY_API static std::string range_in_words(const node_argument& a) {
        if (a.low <= -unbounded) return a.high < unbounded ? "at most " + digits_of(a.high) : "finite in float";
        return a.high < unbounded ? "from " + digits_of(a.low) + " to " + digits_of(a.high)
                                  : "at least " + digits_of(a.low);
    }
};

} // namespace eddy::detail::graphs
