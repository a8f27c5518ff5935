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
    array<node_ptr, 2> blended; ///< Cubic, and linear.
};

/// A table is never changed once it is shared, so a graph keeps the one that it was parsed with.
struct table {
    std::vector<std::shared_ptr<const node_row>> nodes; ///< In the manual's order.
    std::map<std::string, const node_row*, std::less<>> by_name;
    std::map<std::string, data_source, std::less<>> data;
    value (*as_stored)(const value&, int dimensions) = nullptr; ///< See terms.hpp.

    EDDY_API const node_row* find(std::string_view name) const {
        const auto found = by_name.find(name);
        return found != by_name.end() ? found->second : nullptr;
    }

    EDDY_APART node_row& add(node_row row) {
        const auto kept = std::make_shared<node_row>(std::move(row));
        nodes.push_back(kept);
        by_name[kept->name] = kept.get();
        return *kept;
    }
};

} // namespace eddy::detail::graphs
