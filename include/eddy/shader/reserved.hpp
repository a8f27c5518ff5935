// The keywords, reserved words and built-in functions of each language.
//
// A word that ends in # goes on with a size, such as 3 or 2x4. One that ends in @ goes on with a size and perhaps a
// letter for the type, and one that ends in * with anything that starts with a digit or a capital.
#pragma once

#include "language.hpp"

#include <algorithm>
#include <string_view>

namespace eddy::detail::shader {

inline constexpr std::string_view taken_in_all =
    "abs acos all any asin asm atan bool break case cast ceil clamp class const continue cos cosh cross default "
    "degrees determinant discard distance do dot else enum exp exp2 extern faceforward false floor fma for frexp "
    "fwidth goto if inline interface ldexp length log log2 max min modf namespace noperspective normalize pow precise "
    "public radians reflect refract return round sampler shared sign sin sinh sizeof smoothstep sqrt static step "
    "struct switch tan tanh template this transpose true trunc typedef union using volatile while";

inline constexpr std::string_view taken_in_glsl_and_hlsl =
    "centroid defined double float half in inout int isinf isnan long main out sample sampler* short texture uint "
    "uniform unsigned void";

inline constexpr std::string_view taken_in_glsl =
    "VULKAN acosh active allInvocations allInvocationsEqual anyInvocation asinh atanh atomic* atomic_uint attribute "
    "barrier bitCount bitfield* buffer bvec# coherent common dFdx dFdx* dFdy dFdy* demote dmat# dvec# EmitStreamVertex "
    "EmitVertex EndPrimitive EndStreamPrimitive equal external filter findLSB findMSB fixed flat floatBits* fract "
    "fvec# fwidth* greaterThan greaterThanEqual groupMemoryBarrier highp hvec# iimage* image* imulExtended input "
    "intBitsToFloat interpolateAt* invariant inverse inversesqrt isampler* isubpass* itexture* ivec# layout lessThan "
    "lessThanEqual lowp mat# matrixCompMult mediump memoryBarrier memoryBarrier* mix mod noinline noise1 noise2 noise3 "
    "noise4 not notEqual outerProduct output pack* partition patch precision readonly resource restrict roundEven "
    "smooth subpass* subroutine superp texel* texture* uaddCarry uimage* uintBitsToFloat umulExtended unpack* "
    "usampler* usubBorrow usubpass* utexture* uvec# varying vec# writeonly";

/// Besides GLSL's. Its built-in variables are all in capitals.
inline constexpr std::string_view taken_in_godot =
    "blit color_conversion_disabled emit_subparticle filter_linear filter_linear_mipmap "
    "filter_linear_mipmap_anisotropic filter_nearest filter_nearest_mipmap filter_nearest_mipmap_anisotropic fog "
    "fragment global group_uniforms hint_anisotropy hint_default_black hint_default_transparent hint_default_white "
    "hint_depth_texture hint_enum hint_normal hint_normal_roughness_texture hint_range hint_roughness_a "
    "hint_roughness_b hint_roughness_g hint_roughness_gray hint_roughness_normal hint_roughness_r hint_screen_texture "
    "instance instance_index light process render_mode repeat_disable repeat_enable screen_uv_to_sdf sdf_to_screen_uv "
    "shader_type sky source_color start stencil_mode texture_sdf texture_sdf_normal vertex";

inline constexpr std::string_view taken_in_hlsl =
    "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader ConstantBuffer "
    "ConsumeStructuredBuffer DepthStencil* DomainShader GeometryShader HullShader InputPatch LineStream NULL "
    "OutputPatch PixelShader PointStream RW* Rasterizer* RayDesc RayQuery RaytracingAccelerationStructure "
    "RenderTargetView Sampler* StructuredBuffer Texture* TriangleStream VertexShader asm_fragment auto bool# catch "
    "cbuffer char column_major compile compile_fragment const_cast delete double# dword dword# dynamic_cast explicit "
    "export float# float16_t float32_t float64_t friend fxgroup globallycoherent groupshared half# int# int16_t "
    "int32_t int64_t line lineadj linear matrix min10float min10float# min12int min12int# min16float min16float# "
    "min16int min16int# min16uint min16uint# mutable new nointerpolation operator packoffset pass pixelfragment point "
    "private protected register reinterpret_cast row_major sampler_state signed snorm stateblock stateblock_state "
    "static_cast string tbuffer technique technique# throw triangle triangleadj try typename uint# uint16_t uint32_t "
    "uint64_t unorm vector vertexfragment virtual "
    // The intrinsics.
    "AcceptHitAndEndSearch AddUint64 AllMemoryBarrier AllMemoryBarrier* AllocateRayQuery Barrier CallShader "
    "CheckAccessFullyMapped ClusterID CreateResourceFromHeap D3DCOLORtoUBYTE4 DebugBreak DeviceMemoryBarrier "
    "DeviceMemoryBarrier* DispatchMesh DispatchRays* EvaluateAttribute* GeometryIndex GetAttributeAtVertex "
    "GetGroupWave* GetRemainingRecursionLevels GetRenderTargetSample* GroupMemoryBarrier GroupMemoryBarrier* HitKind "
    "IgnoreHit InstanceID InstanceIndex Interlocked* IsHelperLane NonUniformResourceIndex ObjectRay* ObjectToWorld "
    "ObjectToWorld* PrimitiveIndex Process2DQuadTessFactors* ProcessIsolineTessFactors ProcessQuadTessFactors* "
    "ProcessTriTessFactors* QuadAll QuadAny QuadRead* RayFlags RayTCurrent RayTMin ReportHit SetMeshOutputCounts "
    "TraceRay TriangleObjectPositions WaveActive* WaveGetLane* WaveIsFirstLane WaveMatch WaveMultiPrefix* WavePrefix* "
    "WaveReadLane* WorldRay* WorldToObject WorldToObject* abort and asdouble asfloat asfloat16 asint asint16 asuint "
    "asuint16 atan2 clip countbits ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine dot2add dot4add_i8packed "
    "dot4add_u8packed dst errorf f16tof32 f32tof16 firstbithigh firstbitlow fmod frac isfinite isnormal lerp lit "
    "log10 mad msad4 mul noise or pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 printf rcp reversebits rsqrt saturate "
    "select sincos source_mark tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D tex2Dbias tex2Dgrad tex2Dlod "
    "tex2Dproj tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias texCUBEgrad texCUBElod texCUBEproj "
    "unpack_s8s16 unpack_s8s32 unpack_u8u16 unpack_u8u32";

inline constexpr std::string_view taken_in_wgsl =
    "NULL Self _ abstract active alias alignas alignof as asm_fragment async attribute auto await become binding_array "
    "catch co_await co_return co_yield coherent column_major common compile compile_fragment concept const_assert "
    "const_cast consteval constexpr constinit continuing crate debugger decltype delete demote demote_to_helper "
    "diagnostic dynamic_cast enable explicit export extends external fallthrough filter final finally fn friend from "
    "fxgroup get groupshared highp impl implements import instanceof layout let loop lowp macro macro_rules match "
    "mediump meta mod module move mut mutable new nil noexcept noinline nointerpolation non_coherent noncoherent null "
    "nullptr of operator override package packoffset partition pass patch pixelfragment precision premerge priv "
    "protected pub readonly ref regardless register reinterpret_cast require requires resource restrict self set "
    "smooth snorm static_assert static_cast std subroutine super target thread_local throw trait try type typeid "
    "typename typeof unless unorm unsafe unsized use var varying virtual wgsl where with writeonly yield "
    // A declaration would hide these types, address spaces and functions.
    "array atomic f16 f32 function i32 mat@ private ptr read read_write sampler_comparison storage texture_1d "
    "texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_depth_2d texture_depth_2d_array "
    "texture_depth_cube texture_depth_cube_array texture_depth_multisampled_2d texture_external "
    "texture_multisampled_2d texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d u32 "
    "uniform vec@ workgroup write acosh arrayLength asinh atan2 atanh atomic* bitcast countLeadingZeros countOneBits "
    "countTrailingZeros dot4I8Packed dot4U8Packed dpdx dpdx* dpdy dpdy* extractBits faceForward firstLeadingBit "
    "firstTrailingBit fract fwidth* insertBits inverseSqrt mix pack* quadBroadcast quadSwap* quantizeToF16 "
    "reverseBits saturate select storageBarrier subgroup* texture* unpack* workgroupBarrier workgroupUniformLoad";

EDDY_API inline bool matches(std::string_view name, std::string_view word) {
    const char last = word.back();
    if (last != '#' && last != '@' && last != '*') return name == word;
    word.remove_suffix(1);
    if (!name.starts_with(word) || name == word) return false;
    name.remove_prefix(word.size());
    if (last == '*') return name[0] <= 'Z';
    if (last == '@' && name.size() > 1 && name.find_first_of("fhiu") == name.size() - 1) name.remove_suffix(1);
    return name.find_first_not_of("01234x") == std::string_view::npos;
}

EDDY_API inline bool is_among(std::string_view name, std::string_view words) {
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        if (matches(name, word)) return true;
        words.remove_prefix((std::min)(word.size() + 1, words.size()));
    }
    return false;
}

EDDY_API inline bool is_reserved(std::string_view name, const language& speaks) {
    if (is_among(name, taken_in_all)) return true;
    if (speaks.wgsl) return is_among(name, taken_in_wgsl);
    const bool in_capitals = std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    return is_among(name, taken_in_glsl_and_hlsl) || is_among(name, speaks.hlsl ? taken_in_hlsl : taken_in_glsl) ||
           (speaks.godot && (in_capitals || is_among(name, taken_in_godot)));
}

} // namespace eddy::detail::shader
