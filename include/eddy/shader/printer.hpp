// Writes a tape as statements. Values that nothing needs are left out, and short ones that are used once stand where
// they are used.
#pragma once

#include "../tape/entry.hpp"
#include "language.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace eddy::detail::shader {

/// A function that stands for a routine. With up to four results it returns them. More come through `out` vectors.
struct helper {
    std::string name;
    std::vector<shader_parameter> parameters;
    int results;
    std::string body;

    [[nodiscard]] EDDY_API int result_vectors() const { return (results + 3) / 4; }
    [[nodiscard]] EDDY_API int size_of_vector(int v) const { return results - 4 * v < 4 ? results - 4 * v : 4; }
};

/// How an operation is written. In a pattern, %0, %1 and %2 stand for the operands, %t for a table's entry, %s for a
/// shift and %w for the least float that no int holds.
struct spelling {
    tape::math_op op;
    const char* glsl;
    int precedence = 0; ///< As in C, where lower binds tighter. 0 for a function, whose operands need no brackets.
    const char* wgsl = nullptr; ///< If it differs. It is then a function.
    const char* hlsl = glsl;
};

inline constexpr spelling spellings[] = {
    {tape::math_op::add, "%0 + %1", 6},
    {tape::math_op::subtract, "%0 - %1", 6},
    {tape::math_op::multiply, "%0 * %1", 5},
    {tape::math_op::divide, "%0 / %1", 5},
    {tape::math_op::least, "min(%0, %1)"},
    {tape::math_op::most, "max(%0, %1)"},
    {tape::math_op::sqrt, "sqrt(%0)"},
    {tape::math_op::floor, "floor(%0)"},
    {tape::math_op::abs, "abs(%0)"},
    {tape::math_op::less, "%0 < %1", 9},
    {tape::math_op::less_equal, "%0 <= %1", 9},
    {tape::math_op::equal, "%0 == %1", 9},
    {tape::math_op::select, "%0 ? %1 : %2", 16, "select(%2, %1, %0)"},
    {tape::math_op::both, "%0 && %1", 14},
    {tape::math_op::either, "%0 || %1", 15},
    {tape::math_op::invert, "!%0", 3},
    {tape::math_op::bit_and, "%0 & %1", 11},
    {tape::math_op::bit_xor, "%0 ^ %1", 12},
    {tape::math_op::shift_right, "%0 >> %s", 7},
    {tape::math_op::to_int, "abs(%0) < %w ? uint(int(%0)) : 2147483648u", 16,
     "select(2147483648u, u32(i32(%0)), abs(%0) < %w)"},
    {tape::math_op::to_float, "float(int(%0))", 0, "f32(i32(%0))"},
    {tape::math_op::to_bits, "floatBitsToUint(%0)", 0, "bitcast<u32>(%0)", "asuint(%0)"},
    {tape::math_op::from_bits, "uintBitsToFloat(%0)", 0, "bitcast<f32>(%0)", "asfloat(%0)"},
    {tape::math_op::lookup, "%t"},
};

/// `Shared` holds what the functions of one shader share. It gives `speaks`, `table_name(entries)` and
/// `helper_for(routine, call)`.
template <class Shared>
class printer {
    using source_op = tape::source_op;
    using control_op = tape::control_op;

public:
    EDDY_API printer(Shared& shared, const tape::recording& recorded, const std::vector<shader_parameter>& parameters)
        : shared_(shared), speaks_(shared.speaks), tape_(recorded), values_(recorded.code.size()) {
        for (const shader_parameter& p : parameters) {
            for (int i = 0; i < p.size; ++i) inputs_.push_back(p.size > 1 ? p.name + '.' + "xyzw"[i] : p.name);
        }
        count_uses();
        for (int id = 0; id < recorded.code.size(); ++id) {
            if (value(made(id).op == control_op::end ? made(id).in[0] : id).uses > 0) write(id, made(id));
        }
    }

    [[nodiscard]] EDDY_API const std::string& statements() const { return statements_; }

    /// The text of `count` of the tape's results, from number `first` on.
    [[nodiscard]] EDDY_API std::vector<std::string> results(int first, int count) const {
        std::vector<std::string> each;
        for (int k = first; k < first + count; ++k) each.push_back(values_[tape_.results[k]].text);
        return each;
    }

private:
    struct printed {
        int uses = 0;
        int user = -1;
        std::string text;
        int precedence = 0;
        int results = 0; ///< Of a call.
    };

    EDDY_API printed& value(int id) { return values_[id]; }
    [[nodiscard]] EDDY_API const tape::instruction& made(int id) const { return tape_.code[id]; }

    EDDY_API static type type_of(const tape::instruction& i) {
        return i.type == tape::value_type::word    ? type::word
               : i.type == tape::value_type::truth ? type::truth
                                                   : type::real;
    }

    EDDY_API void count_uses() {
        for (tape::series<int> pending = tape_.results; !pending.empty();) {
            const int id = pending.pop();
            if (value(id).uses++ > 0) continue;
            for (const int operand : made(id).in.at) {
                value(operand).user = id;
                pending.add(operand);
            }
        }
    }

    EDDY_API void write(int id, const tape::instruction& n) {
        printed& v = value(id);
        if (n.op == source_op::constant) {
            v.text = constant(type_of(n), static_cast<u32>(n.bits));
            v.precedence = v.text[0] == '-' ? 3 : 0;
        }
        if (n.op == source_op::input) v.text = inputs_[static_cast<std::size_t>(n.bits)];
        if (n.op == source_op::call) write_call(v, n);
        if (n.op == source_op::result) v.text = result_of(value(n.in[0]), static_cast<int>(n.bits));
        if (n.op == tape::math_op::copy) v.text = declare(type::real, 1, value(n.in[0]).text);
        if (n.op.is<control_op>()) write_control(v, n);
        for (const spelling& s : spellings) {
            if (n.op == s.op) write_expression(id, n, s);
        }
    }

    EDDY_API void write_control(printed& v, const tape::instruction& n) {
        const auto operand = [&](int i) { return value(n.in[i]).text; };
        switch (n.op.as<control_op>()) {
        case control_op::variable:
            v.text = declare(type::real, 1, operand(0), true);
            break;
        case control_op::assignment:
            line(operand(0) + " = " + operand(1) + ';');
            break;
        case control_op::branch:
            open("if (" + operand(0) + ')');
            break;
        case control_op::loop:
            v.text = fresh_name();
            open("for (" + std::string(speaks_.wgsl ? "var " : "") + speaks_.declared({v.text, type::real, 1}) +
                 " = -" + std::to_string(n.bits) + ".0; " + v.text + " <= " + std::to_string(n.bits) + ".0; " + v.text +
                 " += 1.0)");
            break;
        case control_op::end:
            indent_.resize(indent_.size() - 4);
            line("}");
            break;
        }
    }

    /// WGSL refuses a constant expression that is not finite, so the bits of such a number get a name first. That
    /// stands at the top, where every scope sees it.
    EDDY_API std::string constant(type of, u32 bits) {
        if (!speaks_.wgsl || of != type::real || is_finite(std::bit_cast<float>(bits)))
            return speaks_.spelled(of, bits);
        const std::string name = fresh_name();
        statements_.insert(0, "    " + speaks_.local({name, type::word, 1}, true) + " = " +
                                  speaks_.spelled(type::word, bits) + ";\n");
        return speaks_.from_bits(name);
    }

    /// Only a leading operand may share an operation's precedence. WGSL wants brackets among the operators for bits,
    /// and where && meets ||, and they are kinder anyway.
    EDDY_API static bool needs_no_brackets(int operand, int own, bool leads) {
        if (own == 0) return true;
        if (operand == own) return leads && own != 7 && own != 16;
        const int loosest = own == 7 || own == 11 || own == 12 ? 3 : own == 15 ? 13 : own;
        return operand <= loosest;
    }

    EDDY_API void write_expression(int id, const tape::instruction& n, const spelling& spelled) {
        const bool for_wgsl = speaks_.wgsl && spelled.wgsl != nullptr;
        const int own = for_wgsl ? 0 : spelled.precedence;
        std::string text;
        for (const char* c = for_wgsl ? spelled.wgsl : speaks_.hlsl ? spelled.hlsl : spelled.glsl; *c != '\0'; ++c) {
            if (*c != '%') {
                text += *c;
            } else if (*++c == 't') {
                const table& entries = *reinterpret_cast<const table*>(static_cast<std::uintptr_t>(n.bits));
                const std::string entry = shared_.table_name(entries) + '[' + value(n.in[0]).text + ']';
                text += speaks_.godot ? speaks_.from_bits(entry) : entry;
            } else if (*c == 's') {
                text += std::to_string(n.bits) + 'u';
            } else if (*c == 'w') {
                text += speaks_.spelled(type::real, std::bit_cast<u32>(0x1p31F));
            } else {
                const printed& operand = value(n.in[*c - '0']);
                text +=
                    needs_no_brackets(operand.precedence, own, text.empty()) ? operand.text : '(' + operand.text + ')';
            }
        }
        printed& v = value(id);
        if (text.size() <= 44 && can_stand_in_its_user(id)) {
            v.text = text;
            v.precedence = own;
        } else {
            v.text = declare(type_of(n), 1, text);
        }
    }

    /// Arithmetic is only sure to be `precise` where it ends up in a variable that is.
    [[nodiscard]] EDDY_API bool can_stand_in_its_user(int id) {
        const printed& v = value(id);
        if (v.uses > 1 || v.user < 0) return false;
        const tape::instruction& user = made(v.user);
        const bool computes = user.op != source_op::call && user.op != control_op::branch;
        return tape_.scopes[v.user] == tape_.scopes[id] &&
               (type_of(made(id)) != type::real || (computes && type_of(user) == type::real));
    }

    EDDY_API void write_call(printed& v, const tape::instruction& n) {
        const tape::routine_call& call = tape_.calls[static_cast<int>(n.bits)];
        const helper callee = shared_.helper_for(tape_.routines[call.routine], call);
        const auto real = [&](double x) { return constant(type::real, std::bit_cast<u32>(literal(x).narrow)); };
        std::vector<std::string> arguments;
        for (const shader_parameter& p : callee.parameters) {
            std::vector<std::string> each;
            for (int a = 0; a < p.size; ++a) {
                each.push_back(p.name == "p"         ? value(n.in[a]).text
                               : p.name == "key"     ? speaks_.spelled(type::word, call.keys.key[a])
                               : p.name == "channel" ? speaks_.spelled(type::word, call.finish)
                               : p.name == "period"  ? real(call.keys.cells[a])
                                                     : real(call.keys.inverse[a]));
            }
            arguments.push_back(speaks_.gathered(p.of, each));
        }
        v.results = callee.results;
        if (callee.result_vectors() == 1) {
            v.text = declare(type::real, callee.results, callee.name + '(' + listed(arguments) + ')');
            return;
        }
        v.text = fresh_name();
        for (int i = 0; i < callee.result_vectors(); ++i) {
            const std::string part = v.text + '_' + std::to_string(i);
            line(speaks_.local({part, type::real, callee.size_of_vector(i)}, true) + ';');
            arguments.push_back(speaks_.passed_out(part));
        }
        line(callee.name + '(' + listed(arguments) + ");");
    }

    EDDY_API static std::string result_of(const printed& call, int k) {
        const std::string vector = call.results > 4 ? call.text + '_' + std::to_string(k / 4) : call.text;
        return call.results - k / 4 * 4 > 1 ? vector + '.' + "xyzw"[k % 4] : vector;
    }

    /// Returns the new variable's name.
    EDDY_API std::string declare(type of, int size, const std::string& initial, bool changes = false) {
        std::string name = fresh_name();
        line(speaks_.local({name, of, size}, changes) + " = " + initial + ';');
        return name;
    }

    EDDY_API void open(const std::string& heading) {
        line(heading + " {");
        indent_ += "    ";
    }

    EDDY_API void line(const std::string& text) { statements_ += indent_ + text + '\n'; }
    EDDY_API std::string fresh_name() { return 'v' + std::to_string(++names_); }

    Shared& shared_;
    language speaks_;
    const tape::recording& tape_;
    tape::series<printed> values_;
    std::vector<std::string> inputs_;
    std::string statements_;
    std::string indent_ = "    ";
    int names_ = 0;
};

} // namespace eddy::detail::shader
