// Stands in for tape/definitions.hpp. It defines all that the compiled library's evaluator does, so the linker leaves
// that out. Its programs come from the same passes, less those that a test leaves out, and they count their work.
#include "pipeline.hpp"

#include <eddy/tape/compile.hpp>
#include <eddy/tape/run_box.hpp>
#include <eddy/tape/run_grid.hpp>
#include <eddy/tape/run_points.hpp>

namespace support {
namespace {

using namespace eddy::detail::tape;

constexpr unsigned sharing = 1;
constexpr unsigned folding = 2;
constexpr unsigned first_pass = 4;

thread_local unsigned left_out = 0;

int add_instruction(writer& w, const instruction& i) {
    if ((left_out & (sharing | folding)) == 0) return folded_or_shared(w, i);
    const int known = (left_out & folding) == 0 ? folded(w, i) : -1;
    if (known >= 0) return known;
    return (left_out & sharing) == 0 || i.op == source_op::constant ? w.shared(i) : w.append(i);
}

/// Computes each value at every point of a block, whatever it depends on. Only a sweep can't be made to.
void widen_all(draft& d) {
    series<int> widened(d.vertices.size());
    for (const int id : d.in_order()) {
        vertex& n = d[id];
        if (n.in.empty()) continue;
        const int before = n.axes;
        bool stays = n.op == source_op::result || n.op == block_op::measure;
        if (stays) n.axes = d[n.in[0]].axes;
        if (n.op == source_op::call) {
            bool& swept = d.groups[n.detail].swept;
            for (const int operand : n.in) swept = swept && widened[operand] == 0;
            stays = swept;
        }
        if (!stays) n.axes = d.all_axes();
        widened[id] = n.axes - before;
    }
}

series<pass> chosen_passes() {
    series<pass> chosen;
    unsigned bit = first_pass;
    for (const pass each : all_passes()) {
        if ((left_out & bit) == 0 || each == add_spreads) chosen.add(each);
        else if (each == find_depth_axis) chosen.add(widen_all);
        bit *= 2;
    }
    return chosen;
}

/// The state of a core that counts its samples is the core itself.
template <bool Swept>
void run_and_count(const kernel_call& call) {
    const auto& core = *static_cast<const bound_routine*>(call.state);
    (Swept ? work_so_far().swept : work_so_far().scattered) += static_cast<std::size_t>(call.size);
    kernel_call passed_on = call;
    passed_on.state = core.state.get();
    (Swept ? core.code.sweep : core.code.run)(passed_on);
}

} // namespace

std::vector<unsigned> optimisation_sets() {
    std::vector<unsigned> sets{0, every_optimisation, sharing, folding};
    for (int k = 0; k + 1 < all_passes().size(); ++k) sets.push_back(first_pass << k);
    return sets;
}

leaving_out::leaving_out(unsigned optimisations) { left_out = optimisations; }
leaving_out::~leaving_out() { left_out = 0; }

work_done& work_so_far() {
    thread_local work_done work{};
    return work;
}

} // namespace support

namespace eddy::detail::tape {

std::shared_ptr<const program> compile(const node& field, const request& asked, layout runs_on, simd set) {
    ++support::work_so_far().recordings;
    const auto p = compile_with(support::add_instruction, support::chosen_passes(), field, asked, runs_on, set);
    for (bound_routine& r : p->routines) {
        if (!r.code.is_core || runs_on == layout::point) continue;
        r.state = std::make_shared<bound_routine>(r);
        r.code.run = support::run_and_count<false>;
        r.code.sweep = support::run_and_count<true>;
    }
    return p;
}

void try_recording(const node& field) {
    ++support::work_so_far().recordings;
    recording tape{};
    record_request(field, {nullptr, false}, false, 0, support::add_instruction, tape);
}

} // namespace eddy::detail::tape
