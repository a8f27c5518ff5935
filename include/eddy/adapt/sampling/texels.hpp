// A user's array of numbers, as a field that is read at whole coordinates.
#pragma once

#include "../../core/call.hpp"
#include "../../core/normalised.hpp"
#include "../../core/slab_layout.hpp"
#include "../../tape/part.hpp"

#include <cstddef>
#include <cstdint>

namespace eddy::detail {

template <class T>
concept texel_type = std::same_as<T, float> || std::same_as<T, double> || normalised_integer<T>;

/// Beyond its ends an array is read in a mirror, which makes a cubic blend of it level there. A shader's indices are
/// recorded numbers, so the caller says how to find the `greater` of two.
template <class Index, class Greater>
EDDY_INLINE constexpr Index mirrored_index(const Index& i, int last, const Greater& greater) {
    const Index past_last = greater(i, -i) - last;
    return greater(last - greater(past_last, -past_last), Index(0));
}

template <int N>
class texels : public field_base<texels<N>> {
public:
    static constexpr field_kind kind{};
    static constexpr const char* name = "sampled";
    static constexpr int width = 0;
    static constexpr bool precompiled = true;

    template <texel_type T>
    EDDY_API constexpr texels(const T* first, const array<int, N>& size)
        : size_(size), data_(first), type_(type_of(first)) {}

    template <class Real, class Query>
    EDDY_INLINE constexpr output_t<Real, N, Query> sample(const vec<Real, N>& p, const Query& q) const {
        if constexpr (tracing<isa_t<Real>>)
            return isa_t<Real>::call_part(*this, primal_of(p), q.template with_slopes<false>());
        else return gather<1>(primal_of(p))[0];
    }

    /// For each lane, the values at `Reads` points along each axis from `first` on, with x fastest.
    template <int Reads, class Lane>
    struct gathered {
        array<precision_t<Lane>, widest_pack * Reads*(N > 1 ? Reads : 1) * (N > 2 ? Reads : 1)> values;

        EDDY_INLINE constexpr Lane operator[](int k) const { return Lane::load(values.at + k * widest_pack); }
    };

    template <int Reads, class Lane>
    EDDY_INLINE constexpr gathered<Reads, Lane> gather(const vec<Lane, N>& first, int reads = Reads) const {
        array<precision_t<Lane>, N * widest_pack> from;
        EDDY_UNROLL
        for (int a = 0; a < N; ++a) most(first[a], -1).store(from.at + a * widest_pack); // NaN becomes -1 too.
        gathered<Reads, Lane> found;
        if (std::is_constant_evaluated()) found = {}; // A constant expression can't return what is not set.
        if (reads == Reads) copy<Reads>(from.at, Lane::width, found.values.at);
        else copy<(Reads + 1) / 2>(from.at, Lane::width, found.values.at);
        return found;
    }

    /// The range of the values at the points whose numbers lie in `box`.
    EDDY_APART constexpr range values_in(const range* box) const {
        array<int, 3> low{};
        array<int, 3> high{};
        for (int a = 0; a < N; ++a) {
            const auto inside = [&](double x) {
                return static_cast<int>(clamp(x, -1.0, static_cast<double>(size_[a])));
            };
            low[a] = inside(box[a].low) < 0 ? 0 : mirrored(a, inside(box[a].low));
            high[a] = inside(box[a].high) >= size_[a] ? size_[a] - 1 : mirrored(a, inside(box[a].high));
            low[a] = inside(box[a].high) >= size_[a] && low[a] > size_[a] - 2 ? mirrored(a, size_[a]) : low[a];
            high[a] = inside(box[a].low) < 0 && high[a] < 1 ? mirrored(a, -1) : high[a];
        }
        return with_data([&](const auto* data) {
            range all{unbounded, -unbounded, true};
            for (int z = low[2]; z <= high[2]; ++z) {
                for (int y = low[1]; y <= high[1]; ++y) {
                    const auto* row = data + (std::ptrdiff_t{z} * size_[N > 1 ? 1 : 0] + y) * size_[0];
                    for (int x = low[0]; x <= high[0]; ++x) {
                        const double value = value_of<double>(row[x]);
                        if (!finite_in_float(value)) return any_value;
                        all = ranges::hull(all, {value, value, true});
                    }
                }
            }
            return all;
        });
    }

    EDDY_API constexpr const array<int, N>& size() const { return size_; }
    EDDY_API const void* address() const {
        return with_data([](const auto* data) -> const void* { return data; });
    }

    // As a part of a tape. The values may change, so only their type tells what they can be.
    EDDY_API u64 serial(const context& /*q*/) const {
        return hashed(0, reinterpret_cast<std::uintptr_t>(address()), type_, size_[0], size_[N / 2], size_[N - 1]) | 1;
    }
    EDDY_API constexpr range values() const {
        return with_data([]<class T>(const T* /*data*/) {
            return std::floating_point<T> ? any_value : range{std::is_signed_v<T> ? -1.0 : 0.0, 1, true};
        });
    }
    EDDY_API static double steepest() { return 0; }
    EDDY_API limits limits_in(const range* box, bool /*wide*/, const context& /*q*/) const {
        return only_within(values_in(box));
    }

private:
    union pointer {
        const float* floats;
        const double* doubles;
        const std::uint8_t* unsigned_bytes;
        const std::int8_t* signed_bytes;
        const std::uint16_t* unsigned_shorts;
        const std::int16_t* signed_shorts;

        EDDY_API constexpr explicit pointer(const float* p) : floats(p) {}
        EDDY_API constexpr explicit pointer(const double* p) : doubles(p) {}
        EDDY_API constexpr explicit pointer(const std::uint8_t* p) : unsigned_bytes(p) {}
        EDDY_API constexpr explicit pointer(const std::int8_t* p) : signed_bytes(p) {}
        EDDY_API constexpr explicit pointer(const std::uint16_t* p) : unsigned_shorts(p) {}
        EDDY_API constexpr explicit pointer(const std::int16_t* p) : signed_shorts(p) {}
    };

    /// Its size in bytes, negated if it is signed.
    template <class T>
    EDDY_API static constexpr int type_of(const T* /*first*/) {
        return std::is_signed_v<T> ? -int{sizeof(T)} : int{sizeof(T)};
    }

    template <class Use>
    EDDY_INLINE constexpr auto with_data(const Use& use) const {
        if (type_ == -4) return use(data_.floats);
        if (type_ == -8) return use(data_.doubles);
        if (type_ == 1 || type_ == -1) return type_ > 0 ? use(data_.unsigned_bytes) : use(data_.signed_bytes);
        return type_ > 0 ? use(data_.unsigned_shorts) : use(data_.signed_shorts);
    }

    template <class T, class Stored>
    EDDY_INLINE static constexpr T value_of(Stored x) {
        if constexpr (std::floating_point<Stored>) {
            return convert<T>(single<Stored>(x)).lanes;
        } else {
            constexpr double step = 1.0 / unit_of<Stored>;
            return convert<T>(repeatable(x < -unit_of<Stored> ? -unit_of<Stored> : x) * step).lanes;
        }
    }

    EDDY_INLINE constexpr int mirrored(int a, int i) const {
        return mirrored_index(i, size_[a] - 1, [](int x, int y) EDDY_LAMBDA { return x > y ? x : y; });
    }

    /// One function serves packs of every width, so each coordinate and each value has room for the widest.
    template <int Reads, class T>
    EDDY_FLAT EDDY_APART constexpr void copy(const T* first, int lanes, T* to) const {
        with_data([&]<class Stored>(const Stored* data) EDDY_LAMBDA {
            for (int lane = 0; lane < lanes; ++lane) {
                array<array<std::ptrdiff_t, Reads>, N> offset;
                std::ptrdiff_t pitch = 1;
                EDDY_UNROLL
                for (int a = 0; a < N; ++a) {
                    const T x = first[a * widest_pack + lane];
                    const int from = x < static_cast<T>(size_[a]) ? static_cast<int>(x) : size_[a];
                    const bool inside = from >= 0 && from + Reads <= size_[a];
                    EDDY_UNROLL
                    for (int k = 0; k < Reads; ++k) offset[a][k] = (inside ? from + k : mirrored(a, from + k)) * pitch;
                    pitch *= size_[a];
                }
                for (int z = 0, k = 0; z < (N > 2 ? Reads : 1); ++z) {
                    EDDY_UNROLL
                    for (int y = 0; y < (N > 1 ? Reads : 1); ++y) {
                        const Stored* row = data + (N > 2 ? offset[2 % N][z] : 0) + (N > 1 ? offset[1 % N][y] : 0);
                        EDDY_UNROLL
                        for (int x = 0; x < Reads; ++x) to[k++ * widest_pack + lane] = value_of<T>(row[offset[0][x]]);
                    }
                }
            }
        });
    }

    array<int, N> size_;
    pointer data_;
    int type_;
};

} // namespace eddy::detail
