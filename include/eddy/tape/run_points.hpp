// Evaluates a stored field at one point, and at scattered points a block at a time.
#pragma once

#include "session.hpp"
#include "transfer.hpp"

namespace eddy::detail::tape {

/// Small jobs work on the stack. Those that another field asks for may lie inside each other, so they get less of it.
EDDY_API inline bool fits_on_stack(const request& asked, std::size_t bytes) {
    return bytes <= (asked.q == nullptr ? 8192 : 1024);
}

inline thread_local int nested_runs = 0;

// NOLINTNEXTLINE(misc-definitions-in-headers)
EDDY_DEFINITION void run_point(const node& field, const request& asked, const void* point, void* results) {
    session held;
    std::atomic<const program*>& usual = field.for_point_calls[asked.wide ? 1 : 0];
    const program* p = asked.q == nullptr ? usual.load(std::memory_order_acquire) : nullptr;
    if (p == nullptr) [[unlikely]] {
        p = &held.program_for(field, asked, layout::point, simd::scalar);
        if (asked.q == nullptr && !has_complaint()) usual.store(p, std::memory_order_release);
    }

    const std::size_t bytes = sizeof(block_range) * static_cast<unsigned>(p->registers[0]);
    void* const registers =
        fits_on_stack(asked, bytes) ? EDDY_ON_STACK(bytes + 1) : scratch(held.space().memory).take<char>(bytes);
    poison(registers, bytes);
    frame f;
    start_frame(f, *p);
    f.pools[0] = {static_cast<char*>(registers), sizeof(block_range)};
    f.size[0] = f.count[0] = 1;
    f.memory = nullptr;
    const std::size_t size = asked.wide ? 8 : 4;
    for (int a = 0; a < p->inputs; ++a)
        f.pools[first_input_pool + a] = {
            const_cast<char*>(static_cast<const char*>(point)) + size * static_cast<unsigned>(a), 0};
    scalar::enter(interpreter<true>{f, 0, p->steps.size()});
    char* to = static_cast<char*>(results);
    for (const slot& result : p->results) {
        asked.wide ? std::memcpy(to, f.address(result), 8) : std::memcpy(to, f.address(result), 4);
        to += size;
    }
}

// NOLINTNEXTLINE(misc-definitions-in-headers)
EDDY_DEFINITION void run_points(const node& field, const request& asked, const buffer& in, const buffer& out,
                                std::size_t begin, std::size_t end) {
    // Kernels for packs have large frames, so runs that lie deep in each other's kernels go point by point.
    const scoped inside(nested_runs, asked.q != nullptr ? nested_runs + 1 : 0);
    session held;
    const program& p = held.program_for(field, asked, layout::points, nested_runs < 3 ? active_simd() : simd::scalar);
    const int lanes = lanes_of<float>(p.set);

    // A block's registers should stay in the nearest cache, but the block must be long enough to be worth a step.
    const int bytes_a_point = (p.registers[1] + p.inputs) * p.element_size;
    const int fitting = 24576 / bytes_a_point / widest_pack * widest_pack;
    const int longest = fitting < 128 ? 128 : fitting > 1024 ? 1024 : fitting;
    const int block =
        end - begin < static_cast<unsigned>(longest) ? padded(static_cast<int>(end - begin), lanes) : longest;
    const auto pitch = static_cast<std::size_t>(padded(block * p.element_size, 16));
    const auto uniform_pitch = static_cast<std::size_t>(padded(lanes * p.element_size, 16));
    const std::size_t varying = pitch * static_cast<unsigned>(p.registers[1] + p.inputs);
    const std::size_t bytes = varying + uniform_pitch * static_cast<unsigned>(p.registers[0]);
    char* memory = fits_on_stack(asked, bytes) ? static_cast<char*>(EDDY_ON_STACK(bytes + 64))
                                               : scratch(held.space().memory).take<char>(bytes);
    memory += (64 - reinterpret_cast<std::uintptr_t>(memory) % 64) % 64;

    frame f;
    start_frame(f, p);
    f.pools[1] = {memory + pitch * static_cast<unsigned>(p.inputs), pitch};
    f.pools[0] = {memory + varying, uniform_pitch};
    f.size[0] = 1;
    f.count[0] = lanes;
    f.memory = nullptr;
    poison(memory, bytes);
    if (p.fixed_steps > 0) run_steps(f, 0, p.fixed_steps);

    array<void*, most_results * 5> rows;
    for (std::size_t first = begin; first < end; first += static_cast<unsigned>(block)) {
        const int size = f.size[1] = end - first < static_cast<unsigned>(block) ? static_cast<int>(end - first) : block;
        f.count[1] = padded(size, lanes);
        poison(memory, varying);
        const bool direct = is_direct(in, p.wide) && size == f.count[1];
        for (int a = 0; a < p.inputs; ++a) {
            f.pools[first_input_pool + a] = {
                direct ? element_at(in, a, first) : memory + pitch * static_cast<unsigned>(a), 0};
            rows[a] = f.pools[first_input_pool + a].base;
        }
        if (!direct) read_rows(in, first, size, rows.at, p.inputs);
        for (int a = 0; a < p.inputs; ++a) fill_spare_lanes(rows[a], p.wide, size, f.count[1]);

        run_steps(f, p.fixed_steps, p.steps.size());
        for (int k = 0; k < p.results.size(); ++k) rows[k] = f.address(p.results[k]);
        mark_bad_points(f, rows.at, size, [](int /*axis*/, int i) { return i; });
        write_rows(out, first, size, rows.at, p.results.size(), p.wide);
    }
}

} // namespace eddy::detail::tape
