// The nodes and the arrays that an application lets its graphs use.
#pragma once

#include "../adapt/sampling/sampled.hpp"
#include "call.hpp"
#include "graph.hpp"
#include "padded.hpp"

namespace eddy {

/// The arguments of one use of your own node, at points of N dimensions. Each is asked for by its name.
template <int N>
class node_call {
public:
    EDDY_API explicit node_call(const detail::graphs::call& c) : c_(c) {}

    /// Whether it was given.
    EDDY_API bool has(std::string_view name) const { return c_.has(place(name)); }

    EDDY_API any_field<N> field(std::string_view name) const { return of_width<0>(name); }

    template <int M = N>
    EDDY_API any_vector_field<N, M> vector_field(std::string_view name) const {
        return of_width<M>(name);
    }

    /// A number, a flag, or the place of a word among its argument's words.
    EDDY_API double number(std::string_view name) const { return vector(name)[0]; }

    EDDY_API eddy::seed seed(std::string_view name) const { return given(name).as_seed(); }

    /// One number stands for every axis.
    EDDY_API vec<double, N> vector(std::string_view name) const {
        const detail::graphs::value v = given(name);
        if (!v.is_numbers()) c_.fail_at(place(name), std::string(name) + " must be a number, but is " + v.in_words());
        return detail::make_vec<N>([&](int a) { return v.number(a).wide; });
    }

    /// Refuses the node. The graph's error then has its line and column, and this cause.
    EDDY_API void refuse(const std::string& cause) const {
        detail::graphs::fail(cause.empty() ? "it is refused" : cause);
    }

private:
    EDDY_API int place(std::string_view name) const {
        const std::vector<node_argument>& all = c_.written().called->arguments;
        const auto found = std::find_if(all.begin(), all.end(), [&](const node_argument& a) { return a.name == name; });
        if (found == all.end())
            refuse("this node's code asks for " + detail::graphs::quote(name) + ", which is none of its arguments");
        return static_cast<int>(found - all.begin());
    }

    EDDY_API detail::graphs::value given(std::string_view name) const {
        const int k = place(name);
        if (c_.has(k)) return c_[k];
        return detail::graphs::number_value(k < c_.count() ? c_.argument(k).fallback.value_or(0) : 0);
    }

    template <int Width>
    EDDY_API detail::erased_field<N, Width> of_width(std::string_view name) const {
        detail::graphs::value v = given(name);
        if (v.width != Width) {
            const detail::graphs::value wanted{.is = detail::graphs::value::sort::field, .width = Width};
            c_.fail_at(place(name), std::string(name) + " must be " + wanted.in_words() + ", but is " + v.in_words(),
                       true);
            v = {.is = detail::graphs::value::sort::numbers, .width = Width};
        }
        return detail::erased_field<N, Width>(c_.nodes().as_stored(v, N).field);
    }

    const detail::graphs::call& c_;
};

/// eddy's own nodes, and those that you add. A graph keeps what it was parsed with, so this need not outlive it.
class node_library {
public:
    template <std::same_as<detail::graphs::table> Table = detail::graphs::table>
    EDDY_API node_library() : table_(detail::graphs::built_in_nodes<Table>()) {}

    /// Adds a node for points of `Fewest` to `Most` dimensions. `make(given)` takes a `node_call`, and returns a field.
    template <int Fewest = 2, int Most = (Fewest > 3 ? Fewest : 3), class Make>
        requires(Fewest >= 1 && Fewest <= Most && Most <= 4 && std::copy_constructible<Make>)
    EDDY_API node_library& add(node_info about, Make make) {
        using namespace detail::graphs;
        require_free(about.name, table_->find(about.name) == nullptr);
        for (const node_argument& a : about.arguments) {
            require_free(a.name, std::count_if(about.arguments.begin(), about.arguments.end(),
                                               [&](const node_argument& other) { return other.name == a.name; }) == 1);
            detail::demand(
                a.kind <= argument_kind::word && !a.repeats && std::all_of(a.words.begin(), a.words.end(), is_name),
                "an argument of your own node can't be data, a list or a node, or repeat, and its words must be names");
            detail::demand(a.kind != argument_kind::word || !a.fallback ||
                               (*a.fallback >= 0 && *a.fallback < static_cast<double>(a.words.size())),
                           "the fallback of a word must be the place of one of its words");
        }
        about.fewest_dimensions = Fewest;
        about.most_dimensions = Most;
        about.spelling = spelling::function;
        const auto made = [make](const call& c) {
            detail::graphs::value v = detail::with_constant_size<Fewest, Most>(
                c.dimensions, [&](auto n) { return stored<n>(as_field(make(node_call<n>(c)))); });
            // Nothing is known about what the node's code does with its arguments.
            built& result = building::current->result;
            depend_on(result.whole);
            v.marks |= detail::mark::users;
            result.foreign = result.foreign || v.obstacle() != nullptr;
            return v;
        };
        changed().add({std::move(about), made, true});
        return *this;
    }

    /// Adds an array for the node `sampled`. As in C++ it is not copied, so it must outlive the graphs and their
    /// fields.
    template <detail::contiguous_range Values, int N, class T>
    EDDY_API node_library& add_data(const std::string& name, Values&& values, const grid<N, T>& samples) {
        require_free(name, !table_->data.contains(name));
        const auto blended = [&](bool linear) {
            return any_field<N>(sampled(static_cast<Values&&>(values), samples, {linear})).root();
        };
        const void* first = std::ranges::data(detail::elements_of(detail::for_reading(values)));
        changed().data.emplace(name, detail::graphs::data_source{N, first, {blended(false), blended(true)}});
        return *this;
    }

    /// Every node, in the manual's order. The pointers last as long as this library.
    EDDY_API std::vector<const node_info*> nodes() const {
        std::vector<const node_info*> all;
        for (const auto& n : table_->nodes) all.push_back(n.get());
        return all;
    }

    EDDY_API const std::shared_ptr<const detail::graphs::table>& table() const { return table_; }

private:
    EDDY_API static void require_free(const std::string& name, bool is_free) {
        if (!detail::graphs::is_name(name) || !is_free)
            detail::refuse("eddy: the name " + detail::graphs::quote(name) +
                           (is_free ? " must be 1 to 64 ASCII letters, digits and underscores" : " is taken"));
    }

    EDDY_API detail::graphs::table& changed() {
        const auto copy = std::make_shared<detail::graphs::table>(*table_);
        table_ = copy;
        return *copy;
    }

    std::shared_ptr<const detail::graphs::table> table_;
};

/// `parse`, with your own nodes and arrays too.
EDDY_API inline graph parse(std::string_view text, const node_library& library) { return {text, library.table()}; }

} // namespace eddy
