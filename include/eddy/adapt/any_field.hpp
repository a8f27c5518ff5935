// Fields whose type is chosen at run time.
//
// Storing a field compiles its kernel for each instruction set and precision, with and without slopes. A call
// passes one pack, or one slab of a grid, so its cost is shared by many samples.
#pragma once

#include "../core/callable.hpp"
#include "../core/sweep.hpp"
#include "../lanes/dispatch.hpp"
#include "pointwise.hpp"

#include <concepts>
#include <memory>

namespace eddy {
namespace detail {

/// What a higher layer keeps beside a field of type F that is stored in N dimensions, because it needs more than
/// the field's values. flow/ specialises this for obstacles.
template <class F, int N>
struct attachment {
    EDDY_API static std::shared_ptr<const void> of(const F& /*f*/) { return nullptr; }
};

/// A call to a stored field. `in` is a vec of packs or a slab, and `out` takes the results.
struct erased_call {
    simd set;
    bool wide; ///< Whether the packs hold doubles.
    bool slopes;
    const context& q;
    const void* in;
    void* out;
};

template <field F, int N>
struct stored_field {
    template <class T, bool Slopes>
    struct at_pack {
        const F& f;
        const erased_call& call;

        template <class Isa>
        EDDY_INLINE void run() const {
            using Lane = pack<T, Isa>;
            const query<Slopes, 1, true> q{call.q};
            *static_cast<sample_t<F, Lane, N, decltype(q)>*>(call.out) =
                f.sample(*static_cast<const vec<Lane, N>*>(call.in), q);
        }
    };

    template <class T>
    struct over_slab {
        const F& f;
        const erased_call& call;

        template <class Isa>
        EDDY_INLINE void run() const {
            using Lane = pack<T, Isa>;
            const query<false, 1, true> q{call.q};
            f.sweep(*static_cast<const slab<Lane, N>*>(call.in), q,
                    storing(static_cast<sample_t<F, Lane, N>*>(call.out)));
        }
    };

    template <class T, bool Slopes>
    EDDY_API static void sample_in(const F& f, const erased_call& call) {
        const at_pack<T, Slopes> kernel{f, call};
        if (call.set == simd::scalar) scalar::enter(kernel);
        else with_isa<T>(call.set, [&](auto isa) { decltype(isa)::enter(kernel); });
    }

    template <class T>
    EDDY_API static void sweep_in(const F& f, const erased_call& call) {
        with_isa<T>(call.set, [&](auto isa) { decltype(isa)::enter(over_slab<T>{f, call}); });
    }

    EDDY_API static void sample(const void* stored, const erased_call& call) {
        const F& f = *static_cast<const F*>(stored);
        if (call.wide) call.slopes ? sample_in<double, true>(f, call) : sample_in<double, false>(f, call);
        else call.slopes ? sample_in<float, true>(f, call) : sample_in<float, false>(f, call);
    }

    EDDY_API static void sweep(const void* stored, const erased_call& call) {
        const F& f = *static_cast<const F*>(stored);
        call.wide ? sweep_in<double>(f, call) : sweep_in<float>(f, call);
    }

    EDDY_API static summary describe(const void* f, space domain) {
        summary s = static_cast<const F*>(f)->describe(domain);
        s.curled = F::kind.curled || s.curled;
        s.partly_swept = s.partly_swept || (F::kind.cored && !F::kind.swept);
        return s;
    }
};

/// `Width` is the number of components, or 0 for a scalar field.
template <int N, int Width>
class erased_field : public field_base<erased_field<N, Width>> {
    static_assert(N >= 1 && N <= 4, "eddy: a point has 1 to 4 dimensions");

    template <class X>
    using result = std::conditional_t<Width == 0, X, vec<X, N>>;

public:
    static constexpr field_kind kind{.cored = true, .erased = true, .swept = N > 1};
    bool cored = false;

    /// An empty field, which refuses to be evaluated.
    erased_field() = default;

    template <class Source>
        requires(!std::same_as<Source, erased_field> && operand<Source>)
    EDDY_API erased_field(const Source& source) {
        using F = field_t<Source>;
        constexpr bool fits = std::same_as<sample_t<F, single<float>, N>, result<single<float>>>;
        static_assert(fits,
                      "eddy: any_field<N> holds a scalar field, and any_vector_field<N> one of N-component vectors");
        if constexpr (fits) {
            const auto f = std::make_shared<F>(as_field(source));
            cored = has_core(*f);
            stored_ = f;
            attached_ = attachment<F, N>::of(*f);
            sample_ = &stored_field<F, N>::sample;
            describe_ = &stored_field<F, N>::describe;
            if constexpr (F::kind.swept && N > 1) sweep_ = &stored_field<F, N>::sweep;
        }
    }

    // These store the new composition in place of the old.
    template <operand B>
    EDDY_API erased_field& operator+=(const B& b) {
        return *this = *this + b;
    }
    template <operand B>
    EDDY_API erased_field& operator-=(const B& b) {
        return *this = *this - b;
    }
    template <operand B>
    EDDY_API erased_field& operator*=(const B& b) {
        return *this = *this * b;
    }
    template <operand B>
    EDDY_API erased_field& operator/=(const B& b) {
        return *this = *this / b;
    }

    /// See `attachment`.
    EDDY_API const void* attached() const { return attached_.get(); }

    /// Whether it holds a field.
    EDDY_API explicit operator bool() const { return stored_ != nullptr; }

    template <class Real, int M, class Query>
    EDDY_INLINE result<output_t<Real, M, Query>> sample(const vec<Real, M>& p, const Query& q) const {
        static_assert(M == N, "eddy: the point and this any_field differ in dimensions");
        static_assert(!tracing<isa_t<Real>>,
                      "eddy: an any_field is chosen at run time, so it can't be traced into a shader");
        if constexpr (!is_dual<Real>) {
            result<output_t<Real, M, Query>> r;
            const void* f = held();
            sample_(f, call_for<Real>(q, &p, &r));
            return r;
        } else if constexpr (!Query::slopes) {
            return sample_chained(*this, p, q);
        } else {
            // Not a compile error: storing a curl of this field compiles the curl's own slopes.
            refuse("an any_field has no second derivatives. Store the whole composition, or use central_difference");
        }
    }

    template <class Lane, class Query, class Sink>
    EDDY_INLINE void sweep(slab<Lane, N> s, const Query& q, Sink sink) const {
        auto* values = s.memory.template take<result<output_t<Lane, N, Query>>>(s.size());
        if (Query::slopes || sweep_ == nullptr) sweep_by_points(*this, s, q, storing(values));
        else sweep_(held(), call_for<Lane>(q, &s, values));
        sink(0, s.size(), [values](int i) EDDY_LAMBDA { return values[i]; });
    }

    EDDY_API summary describe(space domain) const {
        const void* f = held();
        return describe_(f, domain);
    }

private:
    EDDY_INLINE const void* held() const {
        require(stored_ != nullptr, "this any_field is empty. Assign a field to it first");
        return stored_.get();
    }

    template <class Lane, class Query>
    EDDY_INLINE static erased_call call_for(const Query& q, const void* in, void* out) {
        return {simd_of<isa_t<Lane>>, std::same_as<precision_t<Lane>, double>, Query::slopes, q, in, out};
    }

    std::shared_ptr<const void> stored_;
    std::shared_ptr<const void> attached_;
    void (*sample_)(const void*, const erased_call&) = nullptr;
    void (*sweep_)(const void*, const erased_call&) = nullptr;
    summary (*describe_)(const void*, space) = nullptr;
};

} // namespace detail

/// Holds any scalar field of N dimensions. Copies are cheap, and share it. It keeps the field's bits, SIMD,
/// first derivatives, tiling and grid path. Each type that is stored takes some seconds to compile.
template <int N>
using any_field = detail::erased_field<N, 0>;

/// The same for a field of N-component vectors: a flow, a displacement or a 3D potential.
template <int N>
using any_vector_field = detail::erased_field<N, N>;

} // namespace eddy
