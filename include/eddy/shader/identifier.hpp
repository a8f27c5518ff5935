// Checks the name of a generated function, which is the only text of the user's that goes into a shader.
#pragma once

#include "../core/error.hpp"
#include "language.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace eddy::detail::shader {

// Keywords, reserved words and built-in functions, from the GLSL 4.60 and GLSL ES 3.00 specifications and from
// Microsoft's HLSL reference. A word that ends in # may go on with a size, such as 3 or 2x4, and one that ends
// in * with anything that starts with a digit or a capital.
inline constexpr std::string_view taken_in_both =
    "abs asm bool break case cast centroid class const continue default discard do double else enum extern "
    "false float floor for goto half if in inline inout int interface long main max min namespace "
    "noperspective out precise public return sample sampler sampler* shared short sizeof sqrt static struct "
    "switch template texture this true typedef uint uniform union unsigned using void volatile while";

inline constexpr std::string_view taken_in_glsl =
    "acos acosh active all any asin asinh atan atanh atomic* atomic_uint attribute barrier bitCount bitfield* "
    "buffer bvec# ceil clamp coherent common cos cosh cross dFdx dFdy defined degrees demote determinant "
    "distance dmat# dot dvec# equal exp exp2 external faceforward filter findLSB findMSB fixed flat "
    "floatBits* fma fract frexp fvec# fwidth greaterThan greaterThanEqual highp hvec# iimage* image* input "
    "intBitsToFloat interpolateAt* invariant inverse inversesqrt isampler* isinf isnan isubpass* itexture* "
    "ivec# layout ldexp length lessThan lessThanEqual log log2 lowp mat# matrixCompMult mediump mix mod modf "
    "noinline noise1 noise2 noise3 noise4 normalize not notEqual outerProduct output pack* partition patch "
    "pow precision radians readonly reflect refract resource restrict round roundEven sign sin sinh smooth "
    "smoothstep step subpass* subroutine superp tan tanh texel* texture* transpose trunc uimage* "
    "uintBitsToFloat unpack* usampler* usubpass* utexture* varying vec# writeonly";

inline constexpr std::string_view taken_in_hlsl =
    "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer ComputeShader ConstantBuffer "
    "ConsumeStructuredBuffer DepthStencil* DomainShader GeometryShader HullShader InputPatch LineStream NULL "
    "OutputPatch PixelShader PointStream RW* Rasterizer* RenderTargetView Sampler* StructuredBuffer Texture* "
    "TriangleStream VertexShader asfloat asuint auto bool# catch cbuffer char column_major compile const_cast "
    "defined delete double# dword dword# dynamic_cast explicit export float# friend fxgroup globallycoherent "
    "groupshared half# int# line lineadj linear matrix min10float# min12int# min16float# min16int# min16uint# "
    "mutable new nointerpolation operator packoffset pass pixelfragment point private protected register "
    "reinterpret_cast row_major sampler_state signed snorm stateblock static_cast string tbuffer technique "
    "technique# throw triangle triangleadj try typename uint# unorm vector vertexfragment virtual";

inline bool matches(std::string_view name, std::string_view word) {
    const char last = word.back();
    if (last != '#' && last != '*') return name == word;
    word.remove_suffix(1);
    if (!name.starts_with(word)) return false;
    name.remove_prefix(word.size());
    if (last == '#')
        return name.find_first_not_of("01234x") == std::string_view::npos && (word.starts_with("min") || !name.empty());
    return !name.empty() && name[0] <= 'Z';
}

inline bool is_among(std::string_view name, std::string_view words) {
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        if (matches(name, word)) return true;
        words.remove_prefix((std::min)(word.size() + 1, words.size()));
    }
    return false;
}

inline void require_identifier(std::string_view name, const language& speaks) {
    const auto require_that = [&](bool holds, const char* rule) {
        if (!holds)
            refuse("eddy: a shader function's name " + std::string(rule) + ", but is \"" +
                   std::string(name.substr(0, 200)) + '"');
    };
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_legal = [&](char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    require_that(!name.empty() && name.size() <= 200, "must have 1 to 200 characters");
    require_that(std::all_of(name.begin(), name.end(), is_legal) && !is_digit(name[0]),
                 "must be ASCII letters, digits and underscores, and not start with a digit");
    const bool reserved_prefix =
        name.starts_with("gl_") || name.starts_with("GL_") || name.starts_with("webgl_") || name.starts_with("_webgl_");
    require_that(!reserved_prefix && name.find("__") == std::string_view::npos,
                 "must not start with gl_ or webgl_, or hold two underscores in a row");
    require_that(!is_among(name, taken_in_both) && !is_among(name, speaks.hlsl ? taken_in_hlsl : taken_in_glsl),
                 "must not be a keyword or a built-in function");
}

} // namespace eddy::detail::shader
