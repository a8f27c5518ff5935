// Reads a graph's statements. It finds all that is wrong with the text but does not depend on values.
#pragma once

#include "advice.hpp"
#include "tokens.hpp"

namespace eddy::detail::graphs {

class parser {
public:
    std::optional<failure> failed{};

    EDDY_APART explicit parser(document& into) : doc_(into), tokens_(into.text) {
        define("time", 0, add({.is = form::parameter, .live = true}));
        doc_.parameters.push_back({0});
        advance();
        advance();
        for (bool first = true; !failed && now_.is != sort::text_end;) {
            if (now_.is != sort::line_end) statement(std::exchange(first, false));
            if (now_.is != sort::line_end && now_.is != sort::text_end) unexpected("the end of the line");
            advance();
        }
        const auto seed = doc_.by_name.find("seed");
        if (seed != doc_.by_name.end() && !at(doc_.definitions, seed->second).used) {
            fail(at(doc_.definitions, seed->second).offset,
                 "nothing uses this 'seed'. To seed the whole world, write it with no '=', as in seed 42");
        }
    }

private:
    using form = expression::form;
    using sort = token::sort;

    static constexpr const char* unclosed = "this bracket is not closed, or a comma is missing inside it";

    /// After a failure all tokens are the end of the text, so every loop ends.
    EDDY_APART int fail(int offset, const std::string& cause, int comma = 0) {
        if (!failed) failed = {offset, doc_.with_advice(cause, comma), false};
        now_ = next_ = {};
        return 0;
    }

    EDDY_APART void advance() {
        if (failed) return;
        last_ = std::move(now_);
        now_ = std::move(next_);
        if (now_.is == sort::bad) fail(now_.offset, std::string(now_.cause));
        else next_ = tokens_.next();
    }

    EDDY_API bool take(std::string_view symbol) {
        const bool there = now_.is_symbol(symbol);
        if (there) advance();
        return there;
    }

    /// The offset of the present token, if it is a comma with a whole number right before it and a digit after.
    EDDY_API int decimal_comma() const {
        const bool tight = now_.is_symbol(",") && last_.exact && last_.end == now_.offset && next_.is == sort::number &&
                           next_.offset == now_.end;
        return tight ? now_.offset : 0;
    }

    EDDY_APART int unexpected(const std::string& wanted) {
        const std::string found = now_.is == sort::line_end ? "the line ends. A statement goes on only inside brackets"
                                  : now_.is == sort::text_end ? "the text ends"
                                                              : "found " + quote(written(now_));
        const std::string advice = now_.is_symbol("*") && last_.is_symbol("*") ? ". For a power, write pow(x, y)"
                                   : now_.is_symbol("[")                       ? one_component
                                   : now_.is_word("and") || now_.is_word("or") ? ". Write && or ||"
                                                                               : "";
        return fail(now_.offset, "expected " + wanted + ", but " + found + advice, decimal_comma());
    }

    EDDY_API std::string_view written(const token& t) const {
        return std::string_view(doc_.text).substr(static_cast<unsigned>(t.offset),
                                                  static_cast<unsigned>(t.end - t.offset));
    }

    EDDY_APART int add(expression e) {
        if (failed) return 0;
        nodes_ += int{e.is == form::call};
        if (nodes_ > most_nodes) return fail(e.offset, "a graph may have up to 65,536 nodes and operators");
        if (count_of(doc_.expressions) == most_expressions)
            return fail(e.offset, "a graph may have up to 262,144 numbers, names, lists and nodes in all");
        for (const int operand : e.operands) {
            if (operand < 0) continue;
            e.live = e.live || doc_[operand].live;
            if (e.comma == 0 && doc_[operand].is == form::list) e.comma = doc_[operand].comma;
        }
        const bool infix = e.called != nullptr && e.called->spelling == spelling::infix;
        e.written = {infix ? doc_[e.operands[0]].written.offset : e.offset, last_.end};
        e.slot = count_of(doc_.in_slot[e.live]);
        doc_.in_slot[e.live].push_back(count_of(doc_.expressions));
        doc_.expressions.push_back(std::move(e));
        return count_of(doc_.expressions) - 1;
    }

    /// Makes an expression reach from `offset` to the last token.
    EDDY_API int widened(int id, int offset) {
        if (!failed) at(doc_.expressions, id).written = {offset, last_.end};
        return id;
    }

    EDDY_API void define(std::string_view name, int offset, int root) {
        doc_.by_name.emplace(name, count_of(doc_.definitions));
        doc_.definitions.push_back({std::string(name), offset, root, false, {statement_offset_, last_.end}});
    }

    // Statements.

    EDDY_APART void statement(bool first) {
        statement_offset_ = now_.offset;
        if (now_.is == sort::name && !next_.is_symbol("=")) {
            if (now_.text == "eddy") return version(first);
            if (now_.text == "seed") return world_seed();
            if (now_.text == "param") return parameter();
        }
        const token name = new_name();
        const int root = any_expression();
        if (!failed) define(name.text, name.offset, root);
    }

    /// Takes `name =`.
    EDDY_APART token new_name(bool may_be_time = false) {
        const token name = now_;
        const auto earlier = doc_.by_name.find(name.text);
        const bool is_time = name.text == "time" && doc_.parameters[0].fallback < 0;
        if (precedence_of(name) > 0) {
            fail(name.offset, "a line can't start with an operator. A statement goes on only inside brackets");
        } else if (name.is != sort::name) {
            unexpected("a name, as in height = perlin()");
        } else if (next_.is_symbol("(")) {
            fail(name.offset, "this has no name. Write it as in height = " + std::string(name.text) + "(...)");
        } else if (next_.is != sort::bad && !next_.is_symbol("=")) {
            suggestion keyword(name.text);
            for (const char* word : {"eddy", "seed", "param"}) keyword.consider(word);
            fail(name.offset, "expected '=' after " + quote(name.text) + keyword.text());
        } else if (is_time) {
            if (!may_be_time) fail(name.offset, "'time' is a built-in parameter. To set it, write param time = ...");
        } else if (earlier != doc_.by_name.end()) {
            const int line = problem_at(doc_.text, at(doc_.definitions, earlier->second).offset, {}).line;
            fail(name.offset, quote(name.text) + " is defined already, on line " + std::to_string(line));
        } else if (constant_named(name.text) != nullptr) {
            fail(name.offset, quote(name.text) + " is built in, so it can't be defined. Choose another name");
        }
        advance();
        advance();
        return name;
    }

    EDDY_APART void version(bool first) {
        const int offset = now_.offset;
        advance();
        if (!first) fail(offset, "the version must be the first statement");
        if (now_.is == sort::number && now_.number > format_version)
            fail(now_.offset, "this graph is of version " + quote(written(now_)) +
                                  ", which is newer than the version 1 that this eddy reads. Update eddy");
        if (now_.is != sort::number || now_.number != format_version) unexpected("the version, 1");
        doc_.after_version =
            static_cast<int>((std::min)(doc_.text.find('\n', static_cast<unsigned>(now_.end)), doc_.text.size() - 1)) +
            1;
        advance();
    }

    EDDY_APART void world_seed() {
        if (doc_.seed_written.end != 0) fail(now_.offset, "the world's seed is given already");
        advance();
        const int offset = now_.offset;
        const bool negative = take("-");
        if (!now_.exact) unexpected("a seed, which is a whole number of up to 64 bits");
        doc_.seed = negative ? 0 - now_.exact.value_or(0) : now_.exact.value_or(0);
        doc_.seed_written = {offset, now_.end};
        advance();
    }

    EDDY_APART void parameter() {
        advance();
        const token name = new_name(true);
        const auto constant = [&] {
            const int offset = now_.offset;
            const int id = any_expression();
            return doc_[id].live ? fail(offset, "a parameter's value and range can't depend on a parameter") : id;
        };
        declared_parameter p{count_of(doc_.definitions), -1, -1, -1, {now_.offset, 0}};
        p.fallback = constant();
        p.written.end = last_.end;
        if (now_.is_word("in")) {
            advance();
            p.low = constant();
            if (!now_.is_word("to")) unexpected("'to', as in param height = 5 in 0 to 10");
            advance();
            p.high = constant();
        }
        if (count_of(doc_.parameters) > most_parameters) fail(name.offset, "a graph may have up to 1,024 parameters");
        if (failed) return;
        if (name.text == "time") {
            p.definition = 0;
            doc_.definitions[0].offset = name.offset;
            doc_.definitions[0].written = {statement_offset_, last_.end};
            doc_.parameters[0] = p;
            return;
        }
        define(name.text, name.offset,
               add({.is = form::parameter, .offset = name.offset, .target = count_of(doc_.parameters), .live = true}));
        doc_.parameters.push_back(p);
    }

    // Expressions.

    /// As in C++, but a higher one binds tighter. It is 0 for anything but a binary operator.
    EDDY_API static int precedence_of(const token& t) {
        if (t.is != sort::symbol || t.text == "=" || t.text == "!") return 0;
        const auto among = [&](std::string_view firsts) { return firsts.find(t.text[0]) != std::string_view::npos; };
        return among("|") ? 1 : among("&") ? 2 : among("<>=!") ? 3 : among("+-") ? 4 : among("*/") ? 5 : 0;
    }

    EDDY_APART int any_expression(int above = 0) {
        int left = operand();
        for (int before = 0, own = precedence_of(now_); own > above; before = std::exchange(own, precedence_of(now_))) {
            if (own == 3 && before == 3)
                return fail(now_.offset, "comparisons can't be chained. Write (a < b) && (b < c)");
            const int offset = now_.offset;
            const node_row* called = doc_.nodes->find(now_.text);
            advance();
            left = add({.is = form::call, .offset = offset, .called = called, .operands = {left, any_expression(own)}});
        }
        return left;
    }

    EDDY_APART int operand() {
        const scoped deeper(depth_, depth_ + 1);
        const int offset = now_.offset;
        if (depth_ > most_brackets + 1)
            return fail(offset, "brackets and signs may lie up to 200 deep. Give an inner part a name of its own");
        if (take("+")) return widened(operand(), offset);
        if (now_.is_symbol("-") || now_.is_symbol("!")) {
            const node_row* called = doc_.nodes->find(now_.text == "-" ? "-x" : "!x");
            advance();
            return add({.is = form::call, .offset = offset, .called = called, .operands = {operand()}});
        }
        if (take("(")) {
            const int inside = any_expression();
            close(")", offset, "')'");
            return widened(inside, offset);
        }
        if (take("[")) return list(offset);
        if (now_.is == sort::name) return next_.is_symbol("(") ? call_of_node() : reference();
        if (now_.is != sort::number) return unexpected("a number, a name or a node");
        advance();
        return add({.offset = offset, .number = last_.number, .exact = last_.exact});
    }

    /// A bracket that is left open swallows the lines after it, so the message points at the bracket.
    EDDY_APART void close(std::string_view symbol, int opened, const char* wanted) {
        if (take(symbol) || failed) return;
        const bool new_line =
            doc_.text.find('\n', static_cast<unsigned>(last_.end)) < static_cast<unsigned>(now_.offset);
        if (now_.is == sort::text_end || (new_line && (next_.is_symbol("=") || now_.is_word("param"))))
            fail(opened, unclosed);
        else unexpected(wanted);
    }

    /// Calls `item()` for each thing between commas, up to a closing bracket.
    template <class Item>
    EDDY_API void items(expression& of, int opened, std::string_view closing, const Item& item) {
        bool spaced = false;
        while (now_.is != sort::text_end && !now_.is_symbol(closing)) {
            item();
            if (decimal_comma() != 0) of.comma = decimal_comma();
            if (!take(",")) break;
            spaced = spaced || last_.end < now_.offset;
        }
        // Where no comma has a space after it, one without tells nothing.
        if (!spaced) of.comma = 0;
        close(closing, opened, closing == ")" ? "',' or ')'" : "',' or ']'");
    }

    EDDY_APART int list(int offset) {
        expression e{.is = form::list, .offset = offset};
        items(e, offset, "]", [&] { e.operands.push_back(any_expression()); });
        return e.operands.empty() ? fail(offset, "these square brackets are empty") : add(std::move(e));
    }

    EDDY_API const node_row* constant_named(std::string_view name) const {
        const node_row* found = doc_.nodes->find(name);
        return found != nullptr && found->spelling == spelling::constant ? found : nullptr;
    }

    EDDY_APART int reference() {
        const token name = now_;
        advance();
        if (const auto found = doc_.by_name.find(name.text); found != doc_.by_name.end()) {
            definition& named = at(doc_.definitions, found->second);
            named.used = true;
            return add({.is = form::name,
                        .offset = name.offset,
                        .target = found->second,
                        .operands = {doc_.behind(named.root)}});
        }
        if (const node_row* constant = constant_named(name.text))
            return add({.is = form::call, .offset = name.offset, .called = constant});
        if (doc_.nodes->find(name.text) == nullptr && is_defined_later(name))
            return fail(name.offset, quote(name.text) + " is defined only further down. Move its line above this one");
        return fail(name.offset, about_unknown_name(doc_, name.text));
    }

    EDDY_APART bool is_defined_later(const token& name) const {
        tokenizer rest = tokens_;
        bool starts = now_.is == sort::line_end;
        for (token t = next_; t.is != sort::text_end && t.is != sort::bad; t = rest.next()) {
            if (starts && t.is_word(name.text)) return true;
            starts = t.is == sort::line_end || (starts && t.is_word("param"));
        }
        return false;
    }

    EDDY_APART int call_of_node() {
        const token name = now_;
        expression e{.is = form::call, .offset = name.offset, .called = doc_.nodes->find(name.text)};
        if (e.called == nullptr || e.called->spelling == spelling::constant)
            return fail(name.offset, about_unknown_node(doc_, name.text));
        const std::vector<node_argument>& arguments = e.called->arguments;
        e.operands.assign(arguments.size(), -1);
        const int opened = next_.offset;
        advance();
        advance();
        int positional = 0;
        items(e, opened, ")", [&] {
            const int k =
                now_.is == sort::name && next_.is_symbol("=") ? named_place(e, opened) : next_place(e, positional);
            if (last_.is_symbol("=")) positional = -1;
            if (failed) return;
            const int id = argument(at(arguments, k));
            if (at(e.operands, k) < 0) at(e.operands, k) = id;
            else e.operands.push_back(id);
        });
        for (int k = 0; k < count_of(arguments); ++k) {
            const node_argument& a = at(arguments, k);
            if (at(e.operands, k) < 0 && !a.fallback && !a.optional)
                return fail(name.offset, e.called->name + " needs its argument " + quote(a.name) + usage_of(*e.called));
        }
        return add(std::move(e));
    }

    /// Takes `name =`, and returns which argument that is.
    EDDY_APART int named_place(const expression& e, int opened) {
        const token name = now_;
        for (int k = 0; k < count_of(e.called->arguments); ++k) {
            if (at(e.called->arguments, k).name != name.text) continue;
            if (at(e.operands, k) >= 0) return fail(name.offset, quote(name.text) + " is given twice");
            advance();
            advance();
            return k;
        }
        const bool starts_line = name.offset > 0 && doc_.text[static_cast<unsigned>(name.offset) - 1] == '\n';
        return starts_line ? fail(opened, unclosed)
                           : fail(name.offset, about_unknown_argument(*doc_.nodes, *e.called, name.text));
    }

    /// Which argument a value without a name is. `count` of those have been read, or it is -1 after one with a name.
    EDDY_APART int next_place(const expression& e, int& count) {
        const std::vector<node_argument>& arguments = e.called->arguments;
        if (count > 0 && at(arguments, count - 1).repeats) return count - 1;
        if (count >= 0 && count < count_of(arguments) && !at(arguments, count).by_name) return count++;
        if (next_.is == sort::bad) return fail(next_.offset, next_.cause);
        return fail(now_.offset, e.called->name + " takes no more arguments without names" + usage_of(*e.called),
                    e.comma);
    }

    EDDY_APART int argument(const node_argument& a) {
        if (a.kind != argument_kind::word && a.kind != argument_kind::data) return any_expression();
        const token word = now_;
        expression e{.is = form::word, .offset = word.offset};
        std::vector<std::string> words = a.words;
        if (a.kind == argument_kind::data) {
            for (const auto& named : doc_.nodes->data) {
                words.push_back(named.first);
                if (named.first == word.text) e.data = &named;
            }
        }
        const auto found = std::find(words.begin(), words.end(), word.text);
        if (found == words.end()) {
            suggestion nearest(word.text);
            for (const std::string& w : words) nearest.consider(w);
            return fail(word.offset, (a.kind == argument_kind::data
                                          ? "the application has added no data named " + quote(written(word))
                                          : a.name + " must be " + any_of(words) + ", but is " + quote(written(word))) +
                                         nearest.text());
        }
        e.number = static_cast<double>(found - words.begin());
        advance();
        return add(std::move(e));
    }

    document& doc_;
    tokenizer tokens_;
    token last_{};
    token now_{};
    token next_{};
    int statement_offset_ = 0;
    int depth_ = 0;
    int nodes_ = 0;
};

} // namespace eddy::detail::graphs
