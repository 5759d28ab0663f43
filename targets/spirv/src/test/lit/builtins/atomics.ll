; Orders and scopes are translated, at run time if need be, and float atomics declare their extension.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: OpCapability Int64Atomics
; CHECK-DAG: OpCapability AtomicFloat32AddEXT
; CHECK-DAG: OpExtension "SPV_EXT_shader_atomic_float_add"
; CHECK-DAG: %[[#DEVICE:]] = OpConstant %[[#]] 1{{$}}
; CHECK-DAG: %[[#RELEASE_LOCAL:]] = OpConstant %[[#]] 260
; CHECK-DAG: %[[#ACQUIRE:]] = OpConstant %[[#]] 2{{$}}
; CHECK: OpAtomicUMax %[[#]] %[[#]] %[[#DEVICE]] %[[#RELEASE_LOCAL]]
; CHECK-COUNT-4: OpSelect
; CHECK-NEXT: OpAtomicLoad
; CHECK: OpAtomicFAddEXT
; CHECK: OpAtomicCompareExchange %[[#]] %[[#]] %[[#]] %[[#ACQUIRE]] %[[#ACQUIRE]]
; CHECK: OpBitwiseOr
; CHECK: OpControlBarrier
define spir_kernel void @atomics(ptr addrspace(3) %shared, ptr addrspace(1) %sum, i32 %order, i32 %flags) {
  call i64 @_Z25atomic_fetch_max_explicitPU3AS3VU7_Atomicmm12memory_order(ptr addrspace(3) %shared, i64 7, i32 3)
  call i64 @_Z20atomic_load_explicitPU3AS3VU7_Atomicm12memory_order(ptr addrspace(3) %shared, i32 %order)
  atomicrmw fadd ptr addrspace(1) %sum, float 1.0 monotonic
  cmpxchg ptr addrspace(1) %sum, i32 0, i32 9 monotonic acquire
  call void @_Z7barrierj(i32 %flags)
  ret void
}

declare i64 @_Z25atomic_fetch_max_explicitPU3AS3VU7_Atomicmm12memory_order(ptr addrspace(3), i64, i32)
declare i64 @_Z20atomic_load_explicitPU3AS3VU7_Atomicm12memory_order(ptr addrspace(3), i32)
declare void @_Z7barrierj(i32)
