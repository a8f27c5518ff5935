// Does all that can be done with any text. The fuzzer and the tests share it.
#pragma once

#include <eddy/graph.hpp>

#include <span>
#include <string>
#include <vector>

/// The promise that the text makes eddy break, or "". An exception breaks one too.
inline std::string exercise(std::string_view text) {
    const eddy::graph parsed = eddy::parse(text);
    if (!parsed) return parsed.problem().line > 0 && parsed.problem().column > 0 ? "" : "an error has no place";
    const eddy::graph g = parsed.with("time", 0.75).with_seed(3);
    const eddy::graph saved = eddy::parse(g.text());
    if (static_cast<bool>(saved) != static_cast<bool>(g)) return "the saved text is not as valid as the graph";
    if (!g || g.outputs().empty()) return "";

    const std::string name = g.outputs().back();
    std::string broken;
    const auto try_in = [&]<int N>(const eddy::grid<N>& samples) {
        const auto values = [&](const eddy::field_set<N>& set) {
            std::vector<std::vector<float>> out(static_cast<std::size_t>(set.size()),
                                                std::vector<float>(samples.count()));
            eddy::evaluate(set, samples, out);
            for (auto& row : out) std::erase_if(row, [](float x) { return x != x; });
            return out;
        };
        const eddy::field_set<N> set = g.fields<N>({name});
        if (!set && set.error().empty()) broken = "an empty output has no error";
        if (!set) return;
        if (values(set) != values(saved.fields<N>({name}))) broken = "the saved text has other values";
        if (eddy::to_cpp<N>(g, name).empty()) broken = "there is no C++";
    };
    try_in(eddy::grid<2>{.size = {9, 2}, .step = 0.3});
    try_in(eddy::grid<3>{.size = 2, .step = 0.3});
    return broken;
}
