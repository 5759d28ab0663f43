; OpenCL's atomics are single instructions, unless they may be on the memory of another device.
; RUN: wavesmith compile %s --target gfx1100 -S -o %t.s && FileCheck %s < %t.s
target triple = "spirv64"

; CHECK-LABEL: on_device:
; CHECK: global_atomic_or_b32
define spir_kernel void @on_device(ptr addrspace(1) %p, i32 %x) {
  call spir_func i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1) %p, i32 %x)
  ret void
}

; CHECK-LABEL: all_devices:
; CHECK: global_atomic_cmpswap_b32
define spir_kernel void @all_devices(ptr addrspace(1) %p, i32 %x) {
  call spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS1VU7_Atomicii12memory_order12memory_scope(ptr addrspace(1) %p, i32 %x, i32 0, i32 3)
  ret void
}

declare spir_func i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i32 @_Z24atomic_fetch_or_explicitPU3AS1VU7_Atomicii12memory_order12memory_scope(ptr addrspace(1), i32, i32, i32)
