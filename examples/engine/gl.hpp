// Just enough OpenGL to run a shader over an array, with no window. The shader tests use it too.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace gl {

using vec4 = std::array<float, 4>;

enum class api { desktop, es };

/// A surfaceless EGL context, which is current while it lives. Failures throw std::runtime_error.
class context {
public:
    /// OpenGL 4.3, or OpenGL ES 3.0.
    explicit context(api kind);
    context(const context&) = delete;
    context& operator=(const context&) = delete;
    ~context();

    [[nodiscard]] static std::string renderer();

private:
    void* display_;
    void* context_;
};

// Both take `source` that defines `vec4 update(vec4 element, float t)`, and apply it to every element of an array.

/// The whole text of the shaders.
std::string compute_shader(const std::string& source);
std::string fragment_shader(const std::string& source, api kind);

/// Updates the elements in place on the GPU, once for each time. Returns the seconds that this took.
double run_compute(const std::string& source, std::vector<vec4>& elements, const std::vector<float>& times);

/// Updates up to 2,048 elements, as one row of pixels.
void run_fragment(const std::string& source, api kind, std::vector<vec4>& elements, float time);

} // namespace gl
