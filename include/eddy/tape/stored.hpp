// What an any_field points to: a field of any type, with its summaries and its programs, each made on first need.
//
// Fields may nest to any depth, as when layers are added in a loop. So nothing here recurses through them.
#pragma once

#include "entry.hpp"
#include "index.hpp"
#include "recorded.hpp"

#include <atomic>
#include <utility>

namespace eddy::detail::tape {

/// A list that threads read and add to with no lock. Nothing is removed until it is destroyed.
template <class T>
class growing_list {
public:
    EDDY_API growing_list() = default;
    growing_list(const growing_list&) = delete;
    growing_list& operator=(const growing_list&) = delete;
    EDDY_API ~growing_list() {
        for (link* l = first_.load(); l != nullptr;) delete std::exchange(l, l->next);
    }

    template <class Matches>
    EDDY_API const T* find(const Matches& matches) const {
        for (const link* l = first_.load(std::memory_order_acquire); l != nullptr; l = l->next) {
            if (matches(l->item)) return &l->item;
        }
        return nullptr;
    }

    EDDY_API const T& add(T item) {
        link* l = new link{std::move(item), first_.load()};
        while (!first_.compare_exchange_weak(l->next, l)) {
        }
        return l->item;
    }

private:
    struct link {
        T item;
        link* next;
    };
    std::atomic<link*> first_{nullptr};
};

struct keyed_program {
    query_key key;
    std::shared_ptr<const program> code;
};

inline std::atomic<u64> fields_stored{0};

class stored {
public:
    const stored_type type;
    const u64 serial = ++fields_stored;

    // The programs that workspace.hpp finds.
    mutable std::atomic<const program*> for_point_calls[2]{};
    mutable growing_list<keyed_program> programs[8]{};
    mutable std::atomic<int> program_count{0};

    EDDY_API stored(std::shared_ptr<const void> field, const stored_type& of) : type(of), field_(std::move(field)) {}
    stored(const stored&) = delete;
    stored& operator=(const stored&) = delete;

    /// The outermost destructor on a thread destroys the fields inside it one after another.
    EDDY_API ~stored() {
        if (dying != nullptr) {
            dying->push_back(std::move(field_));
            return;
        }
        std::vector<std::shared_ptr<const void>> queue;
        const scoped outermost(dying, &queue);
        for (field_.reset(); !queue.empty(); field_.reset()) {
            field_ = std::move(queue.back());
            queue.pop_back();
        }
    }

    EDDY_API const void* field() const { return field_.get(); }

    /// A summary that needs others which are not known yet notes them, and is tried again after them.
    EDDY_API summary describe(space domain) const {
        if (const summary* s = known(domain)) return *s;
        if (wanted != nullptr) {
            wanted->push_back({this, domain});
            return {};
        }
        std::vector<question> questions{{this, domain}};
        const scoped outermost(wanted, &questions);
        while (!questions.empty()) {
            const question next = questions.back();
            const std::size_t count = questions.size();
            if (next.field->known(next.domain) == nullptr) {
                summary s = next.field->type.describe(next.field->field(), next.domain);
                if (questions.size() > count) continue;
                s.depend_on(next.field->type.type);
                s.sweeps = true; // A tape chooses the grid path for each core by itself.
                s.partly_swept = false;
                next.field->summaries_.add({number_of(next.domain), s});
            }
            questions.pop_back();
        }
        return *known(domain);
    }

private:
    struct question {
        const stored* field;
        space domain;
    };
    struct answer {
        int domain;
        summary about;
    };

    static inline thread_local std::vector<std::shared_ptr<const void>>* dying = nullptr;
    static inline thread_local std::vector<question>* wanted = nullptr;

    EDDY_API static int number_of(space domain) {
        return domain.dimensions << 16 | domain.times << 3 | int{domain.tight} << 2 | int{domain.tiled} << 1 |
               int{domain.statistics};
    }

    EDDY_API const summary* known(space domain) const {
        const answer* found = summaries_.find([&](const answer& a) { return a.domain == number_of(domain); });
        return found != nullptr ? &found->about : nullptr;
    }

    std::shared_ptr<const void> field_;
    mutable growing_list<answer> summaries_{};
};

EDDY_DEFINITION std::shared_ptr<const stored> store(std::shared_ptr<const void> field, const stored_type& type) {
    return std::make_shared<const stored>(std::move(field), type);
}

EDDY_DEFINITION const stored_type& type_of(const stored& field) { return field.type; }

EDDY_DEFINITION summary describe(const stored& field, space domain) { return field.describe(domain); }

EDDY_DEFINITION grouper grouper_of(const stored& field, bool wide) {
    return {field.type.groups[wide ? 1 : 0], field.type.grouped != nullptr ? field.type.grouped : field.field()};
}

} // namespace eddy::detail::tape
