// One version of a graph: its document, with a value for each parameter. Versions share all that is not live, and a
// version that is made from another shares all that the changed parameter does not reach.
#pragma once

#include "../tape/program_cache.hpp"
#include "document.hpp"

namespace eddy::detail::graphs {

/// Where an expression's value is kept for one dimension. Threads may race to fill it, and the first one wins.
class slot {
public:
    EDDY_API slot() {}
    slot(const slot&) = delete;
    slot& operator=(const slot&) = delete;
    EDDY_API ~slot() {
        const built* b = get();
        if (b != nullptr && --b->owners == 0) delete b;
    }

    EDDY_API const built* get() const { return held_.load(std::memory_order_acquire); }

    EDDY_API void fill(std::unique_ptr<const built> fresh) const {
        const built* none = nullptr;
        if (held_.compare_exchange_strong(none, fresh.get())) static_cast<void>(fresh.release());
    }

    /// For a slot that no other thread can see yet.
    EDDY_API void share(const slot& other) {
        const built* b = other.get();
        if (b != nullptr) ++b->owners;
        held_.store(b, std::memory_order_relaxed);
    }

private:
    mutable std::atomic<const built*> held_{nullptr};
};

/// What all versions of a graph have in common.
struct family {
    document doc;
    std::vector<slot> constant{};  ///< Four for each expression that is not live.
    std::vector<value> declared{}; ///< The parameters' values in the text.
    std::shared_ptr<tape::program_cache> programs = std::make_shared<tape::program_cache>();

    EDDY_API explicit family(document read) : doc(std::move(read)) {}
    /// A program may hold a field that holds the cache.
    EDDY_API ~family() { programs->clear(); }
};

struct version {
    std::shared_ptr<const graphs::family> family;
    std::vector<value> parameters;
    u64 seed;
    std::vector<slot> live;    ///< Four for each live expression.
    std::vector<char> fixed{}; ///< For a shader: which parameters are constants in its text.

    EDDY_API version(std::shared_ptr<const graphs::family> of, std::vector<value> values, u64 world)
        : family(std::move(of)), parameters(std::move(values)), seed(world), live(family->doc.in_slot[1].size() * 4) {}

    EDDY_API const document& doc() const { return family->doc; }

    EDDY_API const slot& slot_of(int id, int dimensions) const {
        return at(doc()[id].live ? live : family->constant, doc()[id].slot * 4 + dimensions - 1);
    }

    EDDY_API static u32 first_tag(const expression& e, int dimensions) {
        return static_cast<u32>(e.slot * 4 + dimensions - 1) << built::tag_bits | 1;
    }

    EDDY_API const built& owner_of(u32 tag) const { return *live[tag >> built::tag_bits].get(); }

    /// A copy that keeps nothing which depends on parameter number `changed`. With -1 it keeps all.
    EDDY_APART std::shared_ptr<version> apart_from(int changed) const {
        const auto next = std::make_shared<version>(family, parameters, seed);
        next->fixed = fixed;
        const std::vector<int>& expressions = doc().in_slot[1];
        std::vector<char> stale(expressions.size());
        for (int i = 0; i < count_of(expressions); ++i) {
            const expression& e = doc()[at(expressions, i)];
            bool reached = e.is == expression::form::parameter && e.target == changed;
            for (const int operand : e.operands)
                reached = reached || (operand >= 0 && doc()[operand].live && at(stale, doc()[operand].slot) != 0);
            at(stale, i) = reached ? 1 : 0;
        }
        // Another thread may be filling them. It does operands first, so in this order none that is needed is missed.
        for (int i = count_of(live); i-- > 0;) {
            if (at(stale, i / 4) == 0) at(next->live, i).share(at(live, i));
        }
        return next;
    }
};

} // namespace eddy::detail::graphs
