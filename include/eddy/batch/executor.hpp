// Spreads the pieces of a batch over threads: the standard library's, or an engine's own.
#pragma once

#include "../core/option.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <thread>
#include <vector>

namespace eddy {

/// Runs a batch on up to `count` threads, the caller's among them. They are started for the call, which costs some tens
/// of microseconds each. So the caller begins alone, and starts only as many as the pace of its work shows will pay.
struct threads {
    option<double> count = 0; ///< Up to 4096. 0 takes one for each hardware thread.

    template <class Demand>
    EDDY_API constexpr void rules(const Demand& demand) const {
        demand(detail::is_whole(count) && count >= 0 && count <= 4096,
               "threads must be a whole number from 1 to 4096, or 0 for all", count);
    }

    template <class Task>
    EDDY_API void run(std::size_t tasks, const Task& task) const {
        using clock = std::chrono::steady_clock;
        constexpr std::chrono::microseconds worth_a_thread{150};
        static const std::size_t hardware = std::thread::hardware_concurrency();
        const std::size_t limit = count > 0 ? static_cast<std::size_t>(count) : hardware;

        std::atomic<std::size_t> next{0};
        const auto work = [&] {
            for (std::size_t i = next++; i < tasks; i = next++) task(i);
        };
        crew others{};
        auto before = clock::now();
        for (std::size_t i = next++; i < tasks; i = next++) {
            task(i);
            const auto now = clock::now();
            const std::size_t left = tasks - (std::min)(next.load(), tasks);
            const auto shares = static_cast<std::size_t>((now - before) * static_cast<long>(left) / worth_a_thread);
            while (others.members.size() + 1 < (std::min)({limit, shares, left})) others.members.emplace_back(work);
            before = now;
        }
    }

private:
    /// Joins its threads, also when one more fails to start.
    struct crew {
        std::vector<std::thread> members;
        EDDY_API ~crew() {
            for (std::thread& member : members) member.join();
        }
    };
};

/// Runs a batch on the user's job system. `run(count, task)` must call `task(i)` once for each `std::size_t` i
/// below `count`, in any order and on any threads, and return when all are done. A task never throws.
///
///     eddy::jobs{[](std::size_t count, const auto& task) { tbb::parallel_for(std::size_t{0}, count, task); }}
template <class Run>
struct jobs {
    Run run;
};

template <class Run>
jobs(Run) -> jobs<Run>;

namespace detail {
template <class E>
inline constexpr bool is_executor = std::same_as<E, threads>;
template <class Run>
inline constexpr bool is_executor<jobs<Run>> = true;
} // namespace detail

/// `threads` or `jobs`.
template <class E>
concept executor = detail::is_executor<E>;

namespace detail {

/// Keeps the first exception of any task, and skips the tasks after it.
class first_failure {
public:
#if defined(EDDY_EXCEPTIONS)
    template <class Work>
    EDDY_API void guard(const Work& work) noexcept {
        try {
            if (!failed_) work();
        } catch (...) {
            if (!failed_.exchange(true)) exception_ = std::current_exception();
        }
    }
    EDDY_API void rethrow() const {
        if (exception_) std::rethrow_exception(exception_);
    }

private:
    std::atomic<bool> failed_{false};
    std::exception_ptr exception_;
#else
    template <class Work>
    EDDY_API void guard(const Work& work) {
        work();
    }
    EDDY_API void rethrow() const {}
#endif
};

template <executor Executor, class Job>
EDDY_API void run_on(const Executor& workers, const Job& job) {
    if constexpr (has_rules<Executor>) enforce(workers);
    // Enough tasks to balance a wide machine, and few enough that none is mostly set-up.
    constexpr std::size_t most_tasks = 256;
    const std::size_t pieces = job.size();
    if (pieces <= 1) return job.run(0, pieces);
    const std::size_t each = (pieces + most_tasks - 1) / most_tasks;
    first_failure failure;
    workers.run((pieces + each - 1) / each, [&](std::size_t i) noexcept {
        failure.guard([&] { job.run(i * each, (i + 1) * each < pieces ? (i + 1) * each : pieces); });
    });
    failure.rethrow();
}

} // namespace detail
} // namespace eddy
