// The C API's graphs and fields. A graph holds one version at a time, and its fields find theirs on first need.
#pragma once

#include "errors.hpp"
#include "outputs.hpp"

#include <atomic>

namespace eddy::detail::c {

/// What the copies of a graph share.
struct contents {
    std::vector<std::shared_ptr<const void>> arrays;
    std::vector<std::string> outputs;
    std::vector<std::string> names; ///< Those of its arrays and its parameters.
    std::size_t parameters = 0;

    /// A copy of one of those names that lasts as long as the graph.
    EDDY_API const char* lasting(const std::string& name) const {
        return std::find(names.begin(), names.end(), name)->c_str();
    }
};

} // namespace eddy::detail::c

struct eddy_field {
    using output = eddy::detail::graphs::output;

    const eddy::graph& graph;
    const eddy::detail::c::contents& shared;
    const eddy::detail::c::selection asked;
    eddy_field* next = nullptr; ///< In its graph's list.

    EDDY_API eddy_field(const eddy::graph& of, const eddy::detail::c::contents& all, eddy::detail::c::selection s)
        : graph(of), shared(all), asked(std::move(s)) {}
    EDDY_API ~eddy_field() { forget(); }

    EDDY_API const output& now() const {
        const output* known = now_.load(std::memory_order_acquire);
        return known != nullptr ? *known : renewed();
    }

    /// Whether it is one output's values, and nothing more.
    EDDY_API bool is_plain() const { return !asked.with_gradient && asked.names.find(',') == std::string::npos; }

    /// No other thread may be using it.
    EDDY_API void forget() { delete now_.exchange(nullptr); }

private:
    /// Threads may race to make it, and the first one wins.
    EDDY_APART const output& renewed() const {
        auto fresh = std::make_unique<const output>(eddy::detail::c::output_of(graph, asked));
        const output* first = nullptr;
        return now_.compare_exchange_strong(first, fresh.get()) ? *fresh.release() : *first;
    }

    mutable std::atomic<const output*> now_{nullptr};
};

struct eddy_graph {
    using contents = eddy::detail::c::contents;

    const std::shared_ptr<const contents> shared;

    EDDY_API eddy_graph(std::shared_ptr<const contents> all, eddy::graph g)
        : shared(std::move(all)), now_(std::move(g)) {}
    EDDY_API ~eddy_graph() {
        for (eddy_field* f = fields_.load(); f != nullptr;) delete std::exchange(f, f->next);
    }

    EDDY_API const eddy::graph& now() const { return now_; }

    /// Takes the result of `with`, unless that was refused.
    EDDY_APART void change_to(eddy::graph next) {
        if (next.held() == nullptr) eddy::detail::c::refuse_problem(next.problem());
        if (next.held() == now_.held()) return;
        now_ = std::move(next);
        for (eddy_field* f = fields_.load(); f != nullptr; f = f->next) f->forget();
    }

    EDDY_APART const eddy_field* field(const char* names, int dimensions, bool with_gradient) const {
        eddy::detail::demand(dimensions >= 1 && dimensions <= 4, "dimensions must be from 1 to 4", dimensions);
        std::unique_ptr<eddy_field> fresh;
        for (eddy_field* first = fields_.load();;) {
            for (const eddy_field* f = first; f != nullptr; f = f->next) {
                const eddy::detail::c::selection& s = f->asked;
                if (s.dimensions == dimensions && s.with_gradient == with_gradient && s.names == names) return f;
            }
            if (fresh == nullptr) fresh.reset(new eddy_field(now_, *shared, {names, dimensions, with_gradient}));
            fresh->now();
            fresh->next = first;
            if (fields_.compare_exchange_strong(first, fresh.get())) return fresh.release();
        }
    }

private:
    eddy::graph now_;
    mutable std::atomic<eddy_field*> fields_{nullptr};
};
