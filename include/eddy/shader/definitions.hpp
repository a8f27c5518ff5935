// One shader in the making. Operators on numbers take no extra argument, so they find it through the thread.
#pragma once

#include "../core/error.hpp"
#include "printer.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace eddy::detail::shader {

/// Gives a pointer a value until the end of the scope.
template <class T>
class scoped {
public:
    scoped(T*& pointer, T& target) : pointer_(pointer), before_(std::exchange(pointer, &target)) {}
    scoped(const scoped&) = delete;
    scoped& operator=(const scoped&) = delete;
    ~scoped() { pointer_ = before_; }

private:
    T*& pointer_;
    T* before_;
};

inline thread_local shared_definitions* current_shader = nullptr;
inline thread_local recording* current_function = nullptr;

inline recording& steps() {
    require(current_function != nullptr, "a traced number can only be used while its shader is being generated");
    return *current_function;
}

inline u32 table_number(const table& entries) {
    auto& tables = current_shader->tables;
    if (std::find(tables.begin(), tables.end(), &entries) == tables.end()) tables.push_back(&entries);
    return static_cast<u32>(std::find(tables.begin(), tables.end(), &entries) - tables.begin());
}

/// `returned name(parameters) { body }`
inline std::string function_text(const std::string& returned, const std::string& name,
                                 const std::vector<shader_parameter>& parameters,
                                 const std::vector<std::string>& outputs, const std::string& body) {
    std::vector<std::string> all;
    for (const shader_parameter& p : parameters)
        all.push_back(current_shader->speaks.declared(p.of, p.size) + ' ' + p.name);
    for (const std::string& output : outputs) all.push_back("out " + output);
    return returned + ' ' + name + '(' + listed(all) + ") {\n" + body + "}\n";
}

/// The number of the helper that does what `body` recorded. It is added if there is none yet.
inline u32 helper_number(const std::string& name, const recording& body, const std::vector<int>& results) {
    const printer text(*current_shader, body, results);
    helper made{current_shader->prefix + name, body.parameters, static_cast<int>(results.size()), text.statements()};
    for (int v = 0; v < made.result_vectors(); ++v) {
        made.body += made.result_vectors() == 1 ? "    return " : "    result" + std::to_string(v) + " = ";
        made.body +=
            current_shader->speaks.gathered(type::real, text.texts(results, 4 * v, made.size_of_vector(v))) + ";\n";
    }
    auto& helpers = current_shader->helpers;
    const auto same =
        std::find_if(helpers.begin(), helpers.end(), [&](const helper& h) { return h.body == made.body; });
    if (same != helpers.end()) return static_cast<u32>(same - helpers.begin());
    if (std::any_of(helpers.begin(), helpers.end(), [&](const helper& h) { return h.name == made.name; }))
        made.name += '_' + std::to_string(helpers.size());
    helpers.push_back(std::move(made));
    return static_cast<u32>(helpers.size() - 1);
}

/// The tables and helpers, as they stand before the function that uses them.
inline std::string definitions_text() {
    const language speaks = current_shader->speaks;
    std::string text;
    for (const table* entries : current_shader->tables)
        text += speaks.defined(current_shader->table_name(table_number(*entries)), *entries);
    if (!text.empty()) text += '\n';
    for (const helper& h : current_shader->helpers) {
        std::vector<std::string> outputs;
        for (int v = 0; v < h.result_vectors() && h.results > 4; ++v)
            outputs.push_back(speaks.declared(type::real, h.size_of_vector(v)) + " result" + std::to_string(v));
        text += function_text(outputs.empty() ? speaks.declared(type::real, h.results) : "void", h.name, h.parameters,
                              outputs, h.body) +
                '\n';
    }
    return text;
}

} // namespace eddy::detail::shader
