; A __spirv_ function is the instruction of that name; one that names none is an import.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: OpDecorate %[[#WIDTH:]] SpecId 5
; CHECK-DAG: OpDecorate %[[#CONVERTED:]] FPRoundingMode RTN
; CHECK-DAG: OpDecorate %[[#]] LinkageAttributes "__spirv_Unheard" Import
; CHECK: %[[#WIDTH]] = OpSpecConstant %[[#]] 64
; CHECK: OpLoad
; CHECK: OpGroupSMax %[[#]] %[[#]] InclusiveScan %[[#WIDTH]]
; CHECK: %[[#CONVERTED]] = OpConvertFToS
; CHECK: OpExtInst %[[#]] %[[#]] u_rhadd
; CHECK: %[[#IS_NAN:]] = OpIsNan
; CHECK: OpSelect %[[#]] %[[#IS_NAN]]
; CHECK: OpFunctionCall
@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>

define spir_kernel void @friendly(float %x) {
  load <3 x i64>, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInWorkgroupId to ptr addrspace(4))
  %width = call i32 @_Z20__spirv_SpecConstantii(i32 5, i32 64)
  call i32 @__spirv_GroupSMax(i32 2, i32 1, i32 %width)
  call i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float %x)
  call i32 @_Z19__spirv_ocl_u_rhaddjj(i32 %width, i32 1)
  call i8 @_Z13__spirv_IsNanf(float %x)
  call void @__spirv_Unheard()
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare i32 @__spirv_GroupSMax(i32, i32, i32)
declare i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float)
declare i32 @_Z19__spirv_ocl_u_rhaddjj(i32, i32)
declare i8 @_Z13__spirv_IsNanf(float)
declare void @__spirv_Unheard()
