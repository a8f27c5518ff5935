// Gives a variable a value until the end of the scope.
#pragma once

#include "../lanes/compiler.hpp"

#include <utility>

namespace eddy::detail {

template <class T>
class scoped {
public:
    EDDY_API scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    scoped(const scoped&) = delete;
    scoped& operator=(const scoped&) = delete;
    EDDY_API ~scoped() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

} // namespace eddy::detail
