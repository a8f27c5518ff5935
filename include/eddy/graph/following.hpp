// Stored fields whose programs are shared among the versions of a graph. See tape/live.hpp.
#pragma once

#include "call.hpp"
#include "views.hpp"

#include <map>

namespace eddy::detail::graphs {

/// The node for a view whose live numbers are those of `owner`, which has `owner_of(tag)`.
template <class Owner>
EDDY_API node_ptr following_owner(std::unique_ptr<view> all, const std::shared_ptr<const Owner>& owner) {
    all->owner = owner;
    all->live.owner = owner.get();
    all->live.number = [](const void* o, u32 tag) {
        return static_cast<const Owner*>(o)->owner_of(tag).number_with(tag);
    };
    all->live.state = [](const void* o, u32 tag, const void* before) {
        return static_cast<const Owner*>(o)->owner_of(tag).state_after(before);
    };
    return adopted(all.release());
}

/// The live values below a call. Its own value may outlast the version that it was built for, so it keeps these.
class live_operands {
public:
    EDDY_APART live_operands(const call& c) : programs_(c.of().family->programs) {
        for (std::vector<call> left{c}; !left.empty();) {
            const call next = left.back();
            left.pop_back();
            for (int k = 0; k < next.count(); ++k) {
                if (!next.has(k)) continue;
                const int id = c.of().doc().behind(at(next.written().operands, k));
                if (!c.of().doc()[id].live) continue;
                const slot& own = c.of().slot_of(id, next.dimensions_of(k));
                const auto [kept, is_new] = kept_.try_emplace(own.get()->first_tag >> built::tag_bits);
                if (!is_new) continue;
                kept->second.share(own);
                left.push_back(next.inner(k));
            }
        }
    }

    EDDY_API std::int64_t count() const { return static_cast<std::int64_t>(kept_.size()); }
    EDDY_API const built& owner_of(u32 tag) const { return *kept_.find(tag >> built::tag_bits)->second.get(); }

    /// A field that is made from these values and is run by itself. `which` tells it from the call's others.
    EDDY_APART static node_ptr apart(const std::shared_ptr<const live_operands>& all, const node_ptr& f, int which) {
        std::unique_ptr<view> whole = view_of_all(f);
        const built& now = building::current->result;
        whole->obstacle = f->obstacle;
        whole->original = f->original;
        whole->live = {all->programs_.get(), hashed(now.structure, which), now.whole};
        return following_owner(std::move(whole), all);
    }

private:
    std::shared_ptr<tape::program_cache> programs_;
    std::map<u32, slot> kept_;
};

} // namespace eddy::detail::graphs
