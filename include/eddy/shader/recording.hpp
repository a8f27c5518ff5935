// A record of the operations that a kernel performs, in order. Each value is computed once and never changes,
// except for the variables that carry results out of a branch or round a loop.
#pragma once

#include "../lanes/table.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace eddy::detail::shader {

enum class type { real, word, truth };

/// How an operation is written. In a pattern, %0, %1 and %2 stand for the operands, and %t for a table.
struct operation {
    const char* glsl;
    int precedence = 0; ///< As in C, where lower binds tighter. 0 for a function, whose operands need no brackets.
    const char* hlsl = glsl;
};

enum class role {
    constant,   ///< `bits` is its value.
    input,      ///< `text` names it.
    expression, ///< `op` of `operands`. `bits` numbers its table, if it has one.
    call,       ///< Of helper number `bits`.
    result,     ///< Number `bits` of the call that is its operand.
    variable,   ///< It starts as its first operand. Its second is the assignment to it.
    branch,     ///< Opens a block, if its operand holds.
    loop,       ///< Opens a block. Its value counts from -bits to bits.
    copy,       ///< Its operand, under a name of its own.
    assignment, ///< Operands: the variable, its new value, and the block.
    end,        ///< Closes the block that is its operand.
};

struct node {
    role is;
    type of = type::real;
    std::vector<int> operands{};
    u32 bits = 0;
    const operation* op = nullptr;
    std::string text{};
    int block = 0;
};

/// A parameter of one to four components.
struct shader_parameter {
    std::string name;
    type of;
    int size;
};

/// One function of a shader. A value is the index of its node, and 0 is the number 0.
class recording {
public:
    std::vector<shader_parameter> parameters;

    recording() { constant(type::real, 0); }

    [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
    const node& operator[](int id) const { return nodes_[static_cast<std::size_t>(id)]; }

    int constant(type of, u32 bits) { return shared({.is = role::constant, .of = of, .bits = bits}); }

    /// Declares parameters for `count` values, four to a vector, and returns the values.
    std::vector<int> inputs(const std::string& name, type of, int count) {
        std::vector<int> values;
        for (int first = 0; first < count; first += 4) {
            const shader_parameter p{count > 4 ? name + std::to_string(first / 4) : name, of,
                                     count - first < 4 ? count - first : 4};
            for (int i = 0; i < p.size; ++i)
                values.push_back(
                    append({.is = role::input, .of = of, .text = p.size > 1 ? p.name + '.' + "xyzw"[i] : p.name}));
            parameters.push_back(p);
        }
        return values;
    }

    /// Adds a node, unless its like is still in scope.
    int shared(node n) {
        const auto key = std::tuple(n.is, n.of, n.op, n.bits, n.operands);
        const auto known = known_.find(key);
        if (known != known_.end()) return known->second;
        return known_[key] = append(std::move(n));
    }

    /// Records `body(opening, values)`, which returns new values, as a branch or a loop. Returns the values after it.
    template <class Body>
    std::vector<int> in_block(node opening, const std::vector<int>& before, const Body& body) {
        std::vector<int> variables;
        for (const int value : before) variables.push_back(append({.is = role::variable, .operands = {value}}));
        const bool loops = opening.is == role::loop;
        const int outer = std::exchange(block_, append(std::move(opening)));
        std::vector<int> after = body(block_, loops ? variables : before);
        // All new values are worked out before any is assigned, because one may read another's variable.
        if (loops)
            for (int& value : after) value = append({.is = role::copy, .operands = {value}});
        for (std::size_t i = 0; i < variables.size(); ++i) {
            const int assignment = append({.is = role::assignment, .operands = {variables[i], after[i], block_}});
            nodes_[static_cast<std::size_t>(variables[i])].operands.push_back(assignment);
        }
        std::erase_if(known_, [&](const auto& entry) { return entry.second > block_; });
        append({.is = role::end, .operands = {std::exchange(block_, outer)}});
        return variables;
    }

private:
    int append(node n) {
        n.block = block_;
        nodes_.push_back(std::move(n));
        return size() - 1;
    }

    std::vector<node> nodes_;
    std::map<std::tuple<role, type, const operation*, u32, std::vector<int>>, int> known_;
    int block_ = 0;
};

} // namespace eddy::detail::shader
