// Writes a recording as statements. Values that nothing needs are left out, and short ones that are used once
// stand where they are used.
#pragma once

#include "language.hpp"
#include "recording.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace eddy::detail::shader {

/// A function that stands for a core. With up to four results it returns them. More come through `out` vectors.
struct helper {
    std::string name;
    std::vector<shader_parameter> parameters;
    int results;
    std::string body;

    [[nodiscard]] int result_vectors() const { return (results + 3) / 4; }
    [[nodiscard]] int size_of_vector(int v) const { return results - 4 * v < 4 ? results - 4 * v : 4; }
};

/// What the functions of one shader share.
struct shared_definitions {
    language speaks;
    std::string prefix;
    std::vector<helper> helpers{};
    std::vector<const table*> tables{};

    [[nodiscard]] std::string table_name(std::size_t number) const {
        return prefix + "gradients" + std::to_string(number);
    }
};

class printer {
public:
    printer(const shared_definitions& shared, const recording& steps, const std::vector<int>& results)
        : shared_(shared), speaks_(shared.speaks), steps_(steps), values_(static_cast<std::size_t>(steps.size())) {
        count_uses(results);
        for (int id = 0; id < steps.size(); ++id) {
            if (value(steps[id].is == role::end ? steps[id].operands[0] : id).uses > 0) write(id, steps[id]);
        }
    }

    [[nodiscard]] const std::string& statements() const { return statements_; }

    /// The text of `count` values, from `ids[first]` on.
    [[nodiscard]] std::vector<std::string> texts(const std::vector<int>& ids, int first, int count) const {
        std::vector<std::string> each;
        for (auto id = ids.begin() + first; id != ids.begin() + first + count; ++id)
            each.push_back(values_[static_cast<std::size_t>(*id)].text);
        return each;
    }

private:
    struct printed {
        int uses = 0;
        int user = -1;
        std::string text;
        int precedence = 0;
    };

    printed& value(int id) { return values_[static_cast<std::size_t>(id)]; }

    void count_uses(std::vector<int> pending) {
        while (!pending.empty()) {
            const int id = pending.back();
            pending.pop_back();
            if (value(id).uses++ > 0) continue;
            for (const int operand : steps_[id].operands) {
                value(operand).user = id;
                pending.push_back(operand);
            }
        }
    }

    void write(int id, const node& n) {
        printed& v = value(id);
        const auto operand = [&](std::size_t i) { return value(n.operands[i]).text; };
        switch (n.is) {
        case role::constant:
            v.text = speaks_.spelled(n.of, n.bits);
            v.precedence = v.text[0] == '-' ? 3 : 0;
            break;
        case role::input:
            v.text = n.text;
            break;
        case role::expression:
            write_expression(v, n);
            break;
        case role::call:
            write_call(v, n);
            break;
        case role::result:
            v.text = result_of(operand(0), shared_.helpers[steps_[n.operands[0]].bits], static_cast<int>(n.bits));
            break;
        case role::variable:
        case role::copy:
            declare(v, speaks_.local(n.of), operand(0));
            break;
        case role::assignment:
            line(operand(0) + " = " + operand(1) + ';');
            break;
        case role::branch:
            open("if (" + operand(0) + ')');
            break;
        case role::loop:
            v.text = fresh_name();
            open("for (" + speaks_.declared(type::real) + ' ' + v.text + " = -" + std::to_string(n.bits) + ".0; " +
                 v.text + " <= " + std::to_string(n.bits) + ".0; " + v.text + " += 1.0)");
            break;
        case role::end:
            indent_.resize(indent_.size() - 4);
            line("}");
            break;
        }
    }

    void write_expression(printed& v, const node& n) {
        std::string text;
        for (const char* c = speaks_.hlsl ? n.op->hlsl : n.op->glsl; *c != '\0'; ++c) {
            if (*c != '%') {
                text += *c;
            } else if (*++c == 't') {
                text += shared_.table_name(n.bits);
            } else {
                // Only a leading operand may share the operation's precedence. Beyond + and *, brackets are kinder.
                const printed& operand = value(n.operands[static_cast<std::size_t>(*c - '0')]);
                const int own = n.op->precedence;
                const bool bare =
                    own == 0 || (operand.precedence == own
                                     ? text.empty() && own < 16
                                     : operand.precedence < own && (own == 9 || own > 13 || operand.precedence < 6));
                text += bare ? operand.text : '(' + operand.text + ')';
            }
        }
        if (text.size() <= 44 && can_stand_in_its_user(v, n)) {
            v.text = text;
            v.precedence = n.op->precedence;
        } else {
            declare(v, speaks_.local(n.of), text);
        }
    }

    /// Arithmetic is only sure to be `precise` where it ends up in a variable that is.
    [[nodiscard]] bool can_stand_in_its_user(const printed& v, const node& n) const {
        if (v.uses > 1 || v.user < 0) return false;
        const node& user = steps_[v.user];
        const bool computes = user.is == role::expression || user.is == role::copy || user.is == role::assignment ||
                              user.is == role::variable;
        return user.block == n.block && (n.of != type::real || (computes && user.of == type::real));
    }

    void write_call(printed& v, const node& n) {
        const helper& callee = shared_.helpers[n.bits];
        std::vector<std::string> arguments;
        int first = 0;
        for (const shader_parameter& p : callee.parameters) {
            arguments.push_back(speaks_.gathered(p.of, texts(n.operands, first, p.size)));
            first += p.size;
        }
        if (callee.result_vectors() == 1)
            return declare(v, speaks_.local(type::real, callee.results), callee.name + '(' + listed(arguments) + ')');
        v.text = fresh_name();
        for (int i = 0; i < callee.result_vectors(); ++i) {
            arguments.push_back(v.text + '_' + std::to_string(i));
            line(speaks_.local(type::real, callee.size_of_vector(i)) + ' ' + arguments.back() + ';');
        }
        line(callee.name + '(' + listed(arguments) + ");");
    }

    static std::string result_of(std::string call, const helper& callee, int k) {
        if (callee.result_vectors() > 1) call += '_' + std::to_string(k / 4);
        return callee.size_of_vector(k / 4) > 1 ? call + '.' + "xyzw"[k % 4] : call;
    }

    void declare(printed& v, const std::string& as, const std::string& initial) {
        v.text = fresh_name();
        line(as + ' ' + v.text + " = " + initial + ';');
    }

    void open(const std::string& heading) {
        line(heading + " {");
        indent_ += "    ";
    }

    void line(const std::string& text) { statements_ += indent_ + text + '\n'; }
    std::string fresh_name() { return 'v' + std::to_string(++names_); }

    const shared_definitions& shared_;
    language speaks_;
    const recording& steps_;
    std::vector<printed> values_;
    std::string statements_;
    std::string indent_ = "    ";
    int names_ = 0;
};

} // namespace eddy::detail::shader
