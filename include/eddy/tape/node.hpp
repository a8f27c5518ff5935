// A field whose type is known only at run time is a tree of nodes. An any_field points to the root of one.
//
// Nodes may nest to any depth, as when layers are added in a loop. So nothing here recurses through them.
#pragma once

#include "../batch/grouping.hpp"
#include "../core/scoped.hpp"
#include "entry.hpp"
#include "growing_list.hpp"
#include "index.hpp"

#include <cstring>

namespace eddy::detail {

/// What is known about a node that is an obstacle. See flow/obstacles/stored_obstacle.hpp.
struct obstacle_facts;

/// Finds those facts for a field of type F that is stored in N dimensions. It is defined beside them.
template <class F, int N>
struct obstacle_finder;

/// Sorts a node's points by the obstacle that they are near. See batch/grouping.hpp.
struct grouper {
    group_finder find = nullptr; ///< It is null if the node has no groups.
    const void* field = nullptr;
};

namespace tape {

class program_cache;

/// What a node of a graph has besides, if it is run by itself: an output, or what a `boundary` surveys. Versions of it
/// that differ only in their live numbers share programs.
struct live_output {
    program_cache* programs = nullptr; ///< Null for any other node.
    u64 structure = 0;                 ///< A hash of all else that a recording of it depends on.
    u64 whole = 0;                     ///< A hash of that and its live numbers.
    const void* owner = nullptr;       ///< What holds the live numbers. If it is null, no number is live.
    literal (*number)(const void* owner, u32 tag) = nullptr;
    /// This version's state for a part that has a tag, in place of that of an earlier version.
    std::shared_ptr<const void> (*state)(const void* owner, u32 tag, const void* before) = nullptr;
};

struct keyed_program {
    query_key key;
    std::shared_ptr<const program> code;
};

} // namespace tape

/// A node is filled in, given to `adopted`, and never changed after that. Each type of node carries EDDY_API, so that
/// its table of virtual functions is not shared with a file that has other flags.
class node {
public:
    const int dimensions;
    const int width; ///< The number of components, or 0 for a scalar field.
    field_kind contents;
    std::shared_ptr<const obstacle_facts> obstacle{};
    array<grouper, 2> groups{}; ///< For float and for double.
    tape::live_output live{};
    const u64 serial = ++count;
    const node* original = this; ///< A node that it holds and that has the same values, or itself.

    // Its programs, each made on first need. See session.hpp.
    mutable std::atomic<const tape::program*> for_point_calls[2]{};
    mutable growing_list<tape::keyed_program> programs[8]{};
    mutable std::atomic<int> program_count{0};

    EDDY_APART node(int axes, int components, const field_kind& holding)
        : dimensions(axes), width(components), contents(holding) {}
    EDDY_APART virtual ~node() {}

    EDDY_API int components() const { return width > 0 ? width : 1; }

    /// Records the field at a point, and gives each number of its result, followed by its slopes if they are wanted.
    /// Only the recorder calls this. Nodes read each other through `tape::record_node`.
    virtual void record(const context& q, bool slopes, const tape::handle* point, tape::handle* results) const = 0;

    /// The node's summary. One that needs others which are not known yet notes them, and is tried again after them.
    EDDY_APART summary describe(space domain) const {
        if (const summary* s = known(domain)) return *s;
        if (wanted != nullptr) {
            wanted->questions.add({this, domain});
            return {};
        }
        inquiry now{{{this, domain}}};
        tape::series<question>& questions = now.questions;
        const scoped outermost(wanted, &now);
        while (!questions.empty()) {
            const question next = questions.back();
            const int asked = questions.size();
            if (next.about->known(next.domain) == nullptr) {
                summary s = next.about->summarise(next.domain);
                if (questions.size() > asked) continue;
                s.sweeps = true; // A tape chooses the grid path for each core by itself.
                s.partly_swept = false;
                if (s.fleeting) now.note_on(next) = s;
                else next.about->summaries_.add({number_of(next.domain), s});
            }
            questions.pop();
        }
        return *known(domain);
    }

    /// Results at single points that are worth keeping. The first 512 are kept, and the key says what each is.
    using sample_key = array<u64, 5>;
    struct kept_sample {
        sample_key key;
        array<double, 5> numbers;
    };

    EDDY_API const kept_sample* find_sample(const sample_key& key) const {
        return samples_for(key).find([&](const kept_sample& s) { return std::memcmp(&s.key, &key, sizeof key) == 0; });
    }
    EDDY_API void keep_sample(const kept_sample& s) const {
        if (sample_count_ < 512 && ++sample_count_ <= 512) samples_for(s.key).add(s);
    }

    /// The outermost call on a thread destroys the nodes inside its own one after another.
    EDDY_APART static void destroy(const node* n) {
        n->next_dying_ = std::exchange(dying, n);
        if (destroying) return;
        const scoped outermost(destroying, true);
        while (dying != nullptr) delete std::exchange(dying, dying->next_dying_);
    }

private:
    struct question {
        const node* about;
        space domain;
    };
    struct answer {
        int domain;
        summary found;
    };

    struct note {
        u64 key;
        summary found;
    };
    /// The outermost `describe` on a thread. It keeps the summaries that are `fleeting`, in place of their nodes.
    struct EDDY_API inquiry {
        tape::series<question> questions;
        tape::series<note> notes{};
        tape::series<tape::hash_index> index{}; ///< It is made on first need.

        /// It is not `fleeting` until it has been filled in.
        EDDY_RARE summary& note_on(const question& q) {
            if (index.empty()) index.add({});
            const u64 key = hashed(q.about->serial, number_of(q.domain));
            const int i = index[0].find_or_add(key, notes.size(), [&](int other) { return notes[other].key == key; });
            if (i == notes.size()) notes.add({key, {}});
            return notes[i].found;
        }
    };

    static inline std::atomic<u64> count{0};
    static inline thread_local const node* dying = nullptr;
    static inline thread_local bool destroying = false;
    static inline thread_local inquiry* wanted = nullptr;

    /// Works out what `describe` keeps.
    virtual summary summarise(space domain) const = 0;

    EDDY_API static int number_of(space domain) {
        return domain.dimensions << 16 | domain.times << 5 | int{domain.confined} << 4 | int{domain.wary} << 3 |
               int{domain.tight} << 2 | int{domain.tiled} << 1 | int{domain.statistics};
    }

    EDDY_API const summary* known(space domain) const {
        const answer* a = summaries_.find([&](const answer& each) { return each.domain == number_of(domain); });
        if (a != nullptr) return &a->found;
        if (wanted == nullptr || wanted->index.empty()) return nullptr;
        const summary& noted = wanted->note_on({this, domain});
        return noted.fleeting ? &noted : nullptr;
    }

    EDDY_API growing_list<kept_sample>& samples_for(const sample_key& key) const {
        return samples_[hashed(key[1], key[2], key[3]) >> 61];
    }

    mutable growing_list<answer> summaries_{};
    mutable growing_list<kept_sample> samples_[8]{};
    mutable std::atomic<int> sample_count_{0};
    mutable const node* next_dying_ = nullptr;
};

/// Takes over a node that was made with `new`.
EDDY_APART inline node_ptr adopted(const node* fresh) { return {fresh, &node::destroy}; }

} // namespace eddy::detail
