// What the WebAssembly module offers to page/engine.js. Text crosses as UTF-8 that ends in a zero, so seeds are
// never JavaScript numbers. Returned text lasts until the next call.
#include "../common/field.hpp"
#include "../common/text.hpp"
#include "snippets.hpp"

#include <span>
#include <string>
#include <utility>

namespace {

using namespace tools;

settings current;

const char* answer(std::string text) {
    static std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

/// A JSON string. Of the characters that need an escape, our own texts have only the newline.
std::string json(const std::string& text) {
    std::string escaped;
    for (const char c : text) escaped += c == '\n' ? "\\n" : std::string(1, c);
    return '"' + escaped + '"';
}

template <class Items, class Write>
std::string json_list(const Items& items, const Write& write) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ",") + write(item);
    return '[' + list + ']';
}

std::string describe(const choice& c) {
    return "{\"name\":" + json(c.name) + ",\"help\":" + json(c.help) + ",\"usual\":" + json(c.text({})) +
           ",\"words\":" + json_list(c.words, json) + ",\"low\":" + written(c.slider.low) +
           ",\"high\":" + written(c.slider.high) + ",\"step\":" + written(c.slider.step) +
           ",\"ofFlow\":" + (c.matters({}, product::values) ? "false}" : "true}");
}

} // namespace

extern "C" {

/// JSON: the size of the view, and the choices.
const char* eddy_offer() {
    return answer("{\"size\":" + std::to_string(view_size) + ",\"choices\":" + json_list(choices(), describe) + "}");
}

void eddy_reset() { current = {}; }

/// Sets the choice with this index. Returns why not, or nothing.
const char* eddy_set(unsigned index, const char* text) {
    return answer(choices()[index].read(text, current).value_or(""));
}

/// JSON: each choice's text and whether it matters, the field's bounds, and the snippets.
const char* eddy_report(const char* view) {
    const auto state = [&](const choice& c) {
        return "{\"text\":" + json(c.text(current)) +
               ",\"matters\":" + (c.matters(current, product_of(view)) ? "true}" : "false}");
    };
    const eddy::interval range = eddy::bounds<2>(make_field<2>(current));
    return answer("{\"states\":" + json_list(choices(), state) + ",\"low\":" + written(range.low) +
                  ",\"high\":" + written(range.high) + ",\"cpp\":" + json(cpp_for(current, view)) +
                  ",\"command\":" + json(command_for(current, view)) + "}");
}

/// Samples the field, or its first octave alone, from the origin.
void eddy_sample(float* out, int columns, int rows, float step, bool first_octave) {
    settings s = current;
    if (first_octave) s.gain = 0; // With one octave, a tile might be refused as constant.
    const eddy::grid<2> grid{.size = {columns, rows}, .step = step};
    eddy::evaluate(make_field<2>(s), grid, std::span(out, grid.count()));
}

/// Moves particles through the flow for `dt` seconds.
void eddy_advect(eddy::vec<float, 2>* particles, unsigned count, double dt) {
    const eddy::any_vector_field<2> step = eddy::advected(make_flow<2>(current), {.dt = dt});
    eddy::evaluate(step, std::span(particles, count), std::span(particles, count));
}

} // extern "C"
