; SPIR 1.2 passes images and events as pointers, and samplers as integers.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: %[[#IMAGE:]] = OpTypeImage %[[#]] 2D 0 1 0 0 Unknown ReadOnly
; CHECK-DAG: %[[#SAMPLER:]] = OpTypeSampler
; CHECK-DAG: %[[#EVENT:]] = OpTypeEvent
; CHECK-DAG: %[[#LITERAL:]] = OpConstantSampler %[[#SAMPLER]] ClampToEdge 1 Linear
; CHECK: OpFunctionParameter %[[#IMAGE]]
; CHECK: OpFunctionParameter %[[#SAMPLER]]
; CHECK: OpImageSampleExplicitLod {{.*}} Lod|ZeroExtend
; CHECK: OpSampledImage %[[#]] %[[#]] %[[#LITERAL]]
; CHECK: %[[#COPY:]] = OpGroupAsyncCopy %[[#EVENT]]
; CHECK-NEXT: OpStore %[[#EVENTS:]] %[[#COPY]]
; CHECK-NEXT: OpGroupWaitEvents %[[#]] %[[#]] %[[#EVENTS]]
define spir_kernel void @old(ptr addrspace(1) %image, i32 %sampler, ptr addrspace(3) %to, ptr addrspace(1) %from) {
  %events = alloca ptr
  call <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_f(ptr addrspace(1) %image, i32 %sampler, <4 x float> zeroinitializer)
  call <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_f(ptr addrspace(1) %image, i32 35, <4 x float> zeroinitializer)
  %copy = call ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 8, ptr null)
  store ptr %copy, ptr %events
  call void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %events)
  ret void
}

declare <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_f(ptr addrspace(1), i32, <4 x float>)
declare ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
