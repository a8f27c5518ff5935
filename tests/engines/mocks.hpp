// Stand-ins for engines' types that Debian has no headers for. Each has the shape that its manual describes.
// NOLINTBEGIN(readability-identifier-naming)
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace mock {

/// It serves a range-based loop and nothing else, as the iterators of Unreal's and Godot's arrays do.
template <class T>
struct loop_iterator {
    T* at;
    T& operator*() const { return *at; }
    void operator++() { ++at; }
    bool operator!=(const loop_iterator& other) const { return at != other.at; }
};

// Unreal.

template <class T>
struct TVector {
    T X, Y, Z;

    TVector() {} // It leaves the members as they are.
    explicit TVector(T all) : X(all), Y(all), Z(all) {}
    TVector(T x, T y, T z) : X(x), Y(y), Z(z) {}
};
using FVector = TVector<double>;
using FVector3f = TVector<float>;

struct FVector2D {
    double X, Y;
};
struct FVector4 {
    double X, Y, Z, W;
};
struct FIntVector {
    std::int32_t X, Y, Z;
};

template <class T>
class TArray {
public:
    void Add(const T& element) { elements_.push_back(element); }
    void SetNum(std::int32_t count) { elements_.resize(static_cast<std::size_t>(count)); }
    std::int32_t Num() const { return static_cast<std::int32_t>(elements_.size()); }
    T* GetData() { return elements_.data(); }
    const T* GetData() const { return elements_.data(); }
    const T& operator[](std::int32_t i) const { return GetData()[i]; }
    loop_iterator<T> begin() { return {GetData()}; }
    loop_iterator<T> end() { return {GetData() + Num()}; }

private:
    std::vector<T> elements_;
};

// Godot.

struct Vector3 {
    float x = 0, y = 0, z = 0;
};

/// Copies share their elements until one of them is written to.
template <class T>
class PackedArray {
public:
    void resize(std::int64_t count) { own().resize(static_cast<std::size_t>(count)); }
    void push_back(const T& element) { own().push_back(element); }
    std::int64_t size() const { return static_cast<std::int64_t>(elements_->size()); }
    const T* ptr() const { return elements_->data(); }
    T* ptrw() { return own().data(); }
    const T& operator[](std::int64_t i) const { return ptr()[i]; }
    loop_iterator<T> begin() { return {ptrw()}; }
    loop_iterator<T> end() { return {ptrw() + size()}; }

private:
    std::vector<T>& own() {
        if (elements_.use_count() > 1) elements_ = std::make_shared<std::vector<T>>(*elements_);
        return *elements_;
    }

    std::shared_ptr<std::vector<T>> elements_ = std::make_shared<std::vector<T>>();
};

// DirectXMath.

struct XMFLOAT3 {
    float x, y, z;

    XMFLOAT3() = default;
    constexpr XMFLOAT3(float first, float second, float third) : x(first), y(second), z(third) {}
    explicit XMFLOAT3(const float* array) : x(array[0]), y(array[1]), z(array[2]) {}
};

// Jolt.

/// Three numbers in the room of four.
template <class T>
class alignas(4 * sizeof(T)) JoltVec3 {
public:
    JoltVec3() = default;
    JoltVec3(T x, T y, T z) : lanes_{x, y, z, z} {}
    T GetX() const { return lanes_[0]; }
    T GetY() const { return lanes_[1]; }
    T GetZ() const { return lanes_[2]; }
    void SetX(T x) { lanes_[0] = x; }
    void SetY(T y) { lanes_[1] = y; }
    void SetZ(T z) { lanes_[2] = lanes_[3] = z; }
    T operator[](unsigned axis) const { return lanes_[axis]; }

private:
    T lanes_[4];
};

} // namespace mock
// NOLINTEND(readability-identifier-naming)
