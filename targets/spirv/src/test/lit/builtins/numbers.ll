; Signedness comes from the mangled name, and a scalar that stands for a vector is spread over it.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK: OpDecorate %[[#NARROW:]] SaturatedConversion
; CHECK: OpDecorate %[[#ROUNDED:]] FPRoundingMode RTP
; CHECK: OpExtInst %[[#]] %[[#]] u_max
; CHECK: OpExtInst %[[#]] %[[#]] s_mad_sat
; CHECK: %[[#LOW:]] = OpCompositeConstruct
; CHECK: %[[#HIGH:]] = OpCompositeConstruct
; CHECK: OpExtInst %[[#]] %[[#]] fclamp %[[#]] %[[#LOW]] %[[#HIGH]]
; CHECK: OpExtInst %[[#]] %[[#]] native_exp2
; CHECK: %[[#NARROW]] = OpUConvert
; CHECK: OpSatConvertSToU
; CHECK: %[[#ROUNDED]] = OpConvertSToF
; CHECK: %[[#SIGNS:]] = OpSLessThan
; CHECK: OpAny %[[#]] %[[#SIGNS]]
; CHECK: OpExtInst %[[#]] %[[#]] vstorea_halfn_r %[[#]] %[[#]] %[[#]] RTZ
define void @numbers(i32 %n, float %x, <4 x float> %v, <2 x i32> %m, ptr addrspace(1) %out) {
  call i32 @_Z3maxjj(i32 %n, i32 1)
  call i32 @_Z7mad_satiii(i32 %n, i32 %n, i32 %n)
  call <4 x float> @_Z5clampDv4_fff(<4 x float> %v, float 0.0, float %x)
  call float @_Z11native_exp2f(float %x)
  call i8 @_Z17convert_uchar_satj(i32 %n)
  call i8 @_Z17convert_uchar_sati(i32 %n)
  call float @_Z17convert_float_rtpi(i32 %n)
  call i32 @_Z3anyDv2_i(<2 x i32> %m)
  call void @_Z17vstorea_half4_rtzDv4_fmPU3AS1Dh(<4 x float> %v, i64 0, ptr addrspace(1) %out)
  ret void
}

declare i32 @_Z3maxjj(i32, i32)
declare i32 @_Z7mad_satiii(i32, i32, i32)
declare <4 x float> @_Z5clampDv4_fff(<4 x float>, float, float)
declare float @_Z11native_exp2f(float)
declare i8 @_Z17convert_uchar_satj(i32)
declare i8 @_Z17convert_uchar_sati(i32)
declare float @_Z17convert_float_rtpi(i32)
declare i32 @_Z3anyDv2_i(<2 x i32>)
declare void @_Z17vstorea_half4_rtzDv4_fmPU3AS1Dh(<4 x float>, i64, ptr addrspace(1))
