#include "gl.hpp"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <chrono>
#include <map>
#include <stdexcept>

namespace gl {
namespace {

constexpr GLuint group_size = 64;

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

std::string version(api kind) { return kind == api::es ? "#version 300 es\n" : "#version 430\n"; }

/// Builds a program and uses it. Objects are left for the context to free.
GLuint use_program(const std::map<GLenum, std::string>& stages) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : stages) {
        const GLuint shader = glCreateShader(stage);
        const char* start = text.c_str();
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        GLint compiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        char log[4096] = "";
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        require(compiled != 0, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    require(glGetError() == GL_NO_ERROR, "the shader did not link");
    return program;
}

/// One row of texels. They are integers, because OpenGL ES 3.0 need not draw to floats.
GLuint texture_of(const std::vector<vec4>& elements) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, static_cast<GLsizei>(elements.size()), 1, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, elements.data());
    return texture;
}

} // namespace

context::context(api kind)
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
    require(eglInitialize(display_, nullptr, nullptr) == EGL_TRUE,
            "there is no surfaceless EGL display. Is Mesa installed?");
    const bool es = kind == api::es;
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    require(context_ != EGL_NO_CONTEXT, es ? "there is no OpenGL ES 3.0" : "there is no OpenGL 4.3");
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

context::~context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::string context::renderer() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

std::string compute_shader(const std::string& source) {
    return version(api::desktop) + source + "layout(local_size_x = " + std::to_string(group_size) + R"() in;
layout(std430, binding = 0) buffer Elements { vec4 elements[]; };
layout(std140, binding = 1) uniform Frame { float time; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(elements.length())) elements[i] = update(elements[i], time);
}
)";
}

std::string fragment_shader(const std::string& source, api kind) {
    return version(kind) + source + R"(
uniform highp usampler2D elements;
uniform highp float time;
out highp uvec4 result;
void main() { result = floatBitsToUint(update(uintBitsToFloat(texelFetch(elements, ivec2(gl_FragCoord.xy), 0)), time)); }
)";
}

double run_compute(const std::string& source, std::vector<vec4>& elements, const std::vector<float>& times) {
    use_program({{GL_COMPUTE_SHADER, compute_shader(source)}});
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0]);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, buffers[1]);
    const auto dispatch = [](float time, std::size_t count) {
        const vec4 frame{time};
        glBufferData(GL_UNIFORM_BUFFER, sizeof frame, frame.data(), GL_STREAM_DRAW);
        glDispatchCompute((static_cast<GLuint>(count) + group_size - 1) / group_size, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
        glFinish();
    };

    // Drivers finish compiling at the first dispatch, which should not be timed.
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(vec4), vec4{}.data(), GL_DYNAMIC_COPY);
    dispatch(0, 1);

    const auto bytes = static_cast<GLsizeiptr>(elements.size() * sizeof(vec4));
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, elements.data(), GL_DYNAMIC_COPY);
    const auto start = std::chrono::steady_clock::now();
    for (const float time : times) dispatch(time, elements.size());
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, elements.data());
    require(glGetError() == GL_NO_ERROR, "the compute shader did not run");
    return took.count();
}

void run_fragment(const std::string& source, api kind, std::vector<vec4>& elements, float time) {
    const std::string covering_triangle =
        "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    const GLuint program = use_program(
        {{GL_VERTEX_SHADER, version(kind) + covering_triangle}, {GL_FRAGMENT_SHADER, fragment_shader(source, kind)}});
    glUniform1f(glGetUniformLocation(program, "time"), time);
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_of(elements), 0);
    texture_of(elements);
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);

    const auto width = static_cast<GLsizei>(elements.size());
    glViewport(0, 0, width, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, width, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, elements.data());
    require(glGetError() == GL_NO_ERROR, "the fragment shader did not run");
}

} // namespace gl
