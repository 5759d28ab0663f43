; An asynchronous copy moves a vector of three as one of four.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[]:5,6,7,8' | FileCheck %s
; CHECK: i32[]:8,6,7,8
target triple = "spirv64-unknown-unknown"

@l = internal addrspace(3) global [2 x <4 x i32>] poison, align 16

declare spir_func ptr @_Z21async_work_group_copyPU3AS3Dv3_iPU3AS1KS_m9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func void @_Z7barrierj(i32)

define spir_kernel void @three(ptr addrspace(1) %p) {
  %e = call spir_func ptr @_Z21async_work_group_copyPU3AS3Dv3_iPU3AS1KS_m9ocl_event(ptr addrspace(3) @l, ptr addrspace(1) %p, i64 1, ptr null)
  call spir_func void @_Z7barrierj(i32 1)
  %v = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @l, i32 3)
  store i32 %v, ptr addrspace(1) %p
  ret void
}
