; A work-item function is converted to the width of its call, and knows only three axes.
; RUN: llc -mtriple=spirv32 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv32 %s -filetype=obj -o - | spirv-val %}

; CHECK: OpEntryPoint Kernel %[[#]] "ids" %[[#SIZE:]] %[[#DIM:]]{{$}}
; CHECK: OpDecorate %[[#SIZE]] BuiltIn GlobalSize
; CHECK: OpDecorate %[[#DIM]] BuiltIn WorkDim
; CHECK-DAG: %[[#LONG:]] = OpTypeInt 64 0
; CHECK-DAG: %[[#ONE:]] = OpConstant %[[#LONG]] 1
; CHECK: %[[#Y:]] = OpCompositeExtract %[[#]] %[[#]] 1
; CHECK: %[[#WIDE:]] = OpUConvert %[[#LONG]] %[[#Y]]
; CHECK: OpIAdd %[[#LONG]] %[[#WIDE]] %[[#ONE]]
; CHECK: OpVectorExtractDynamic
; CHECK: OpSelect %[[#LONG]] %[[#]] %[[#]] %[[#ONE]]
define spir_kernel void @ids() {
  %y = call i64 @_Z15get_global_sizej(i32 1)
  %beyond = call i64 @_Z15get_global_sizej(i32 3)
  %sum = add i64 %y, %beyond
  %axes = call i32 @_Z12get_work_dimv()
  %any = call i64 @_Z15get_global_sizej(i32 %axes)
  ret void
}

declare i64 @_Z15get_global_sizej(i32)
declare i32 @_Z12get_work_dimv()
