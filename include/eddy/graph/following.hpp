// Stored fields whose programs are shared among the versions of a graph. See tape/live.hpp.
#pragma once

#include "call.hpp"
#include "views.hpp"

#include <map>

namespace eddy::detail::graphs {

/// Stores a view whose live numbers are those of its `owner`, which has `owner_of(tag)`.
template <class Owner>
EDDY_API std::shared_ptr<const tape::stored> stored_live(view all, tape::stored_type type) {
    static constexpr auto owner_of = [](const void* self, u32 tag) -> const built& {
        return static_cast<const Owner*>(static_cast<const view*>(self)->owner.get())->owner_of(tag);
    };
    type.output.number = [](const void* self, u32 tag) { return owner_of(self, tag).number_with(tag); };
    type.output.state = [](const void* self, u32 tag, const void* before) {
        return owner_of(self, tag).state_after(before);
    };
    return tape::store(std::make_shared<const view>(std::move(all)), type);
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

    EDDY_API const built& owner_of(u32 tag) const { return *kept_.find(tag >> built::tag_bits)->second.get(); }

    /// A field that is made from these values and is run by itself. `shape` is a hash of all that it depends on
    /// besides.
    EDDY_APART static stored_parts apart(const std::shared_ptr<const live_operands>& all, stored_parts f, u64 shape) {
        view whole{{{f.stored, 0, tape::type_of(*f.stored).components}}, 0, all};
        tape::stored_type type = whole.type();
        type.output = {all->programs_.get(), shape};
        f.stored = stored_live<live_operands>(std::move(whole), type);
        return f;
    }

private:
    std::shared_ptr<tape::program_cache> programs_;
    std::map<u32, slot> kept_;
};

} // namespace eddy::detail::graphs
