// The nodes and the arrays that a graph's text can name.
#pragma once

#include "node.hpp"
#include "value.hpp"

#include <map>
#include <memory>
#include <string_view>

namespace eddy::detail::graphs {

/// An application's array, as `sampled` reads it.
struct data_source {
    int dimensions;
    const void* first;
    array<stored_parts, 2> blended; ///< Cubic, and linear.
};

/// A table is never changed once it is shared, so a graph keeps the one that it was parsed with.
struct table {
    std::vector<std::shared_ptr<const node>> nodes; ///< In the manual's order.
    std::map<std::string, const node*, std::less<>> by_name;
    std::map<std::string, data_source, std::less<>> data;
    value (*as_stored)(const value&, int dimensions) = nullptr; ///< See terms.hpp.

    EDDY_API const node* find(std::string_view name) const {
        const auto found = by_name.find(name);
        return found != by_name.end() ? found->second : nullptr;
    }

    EDDY_APART node& add(node row) {
        const auto kept = std::make_shared<node>(std::move(row));
        nodes.push_back(kept);
        by_name[kept->name] = kept.get();
        return *kept;
    }
};

} // namespace eddy::detail::graphs
