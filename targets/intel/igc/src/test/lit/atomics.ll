; RUN: igc_opt -igc-resolve-atomics -S %s | FileCheck %s

; CHECK: @spinlock = addrspace(3) global i32 0

; CHECK-LABEL: @atomics(
; CHECK-NEXT:  @llvm.genx.GenISA.intatomicrawA64.i32.p1.p1(ptr addrspace(1) %global, ptr addrspace(1) %global, i32 5, i32 14)
; CHECK-NEXT:  @llvm.genx.GenISA.intatomicrawA64.i64.p1.p1({{.*}}, i64 0, i32 28)
; CHECK-NEXT:  %PtrDstToInt = ptrtoint ptr addrspace(3) %local to i32
; CHECK-NEXT:  @llvm.genx.GenISA.fcmpxchgatomicraw.f32.p3.i32({{.*}}, i32 %PtrDstToInt, float 1.000000e+00, float 2.000000e+00)
; CHECK-NEXT:  ret ptr addrspace(3) @spinlock
define ptr addrspace(3) @atomics(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %a = call i32 @__builtin_IB_atomic_min_global_u32(ptr addrspace(1) %global, i32 5)
  %b = call i64 @__builtin_IB_atomic_dec_global_i64(ptr addrspace(1) %global)
  %c = call float @__builtin_IB_atomic_cmpxchg_local_f32(ptr addrspace(3) %local, float 1.0, float 2.0)
  %lock = call ptr addrspace(3) @__builtin_IB_get_local_lock()
  ret ptr addrspace(3) %lock
}

; One work-item clears the lock, and all wait for that.
; CHECK-LABEL: @kernel(
; CHECK:       br i1 %{{.+}}, label %init_spinlock_var.start, label %init_spinlock_var.end
; CHECK:       store i32 0, ptr addrspace(3) @spinlock
; CHECK:       @llvm.genx.GenISA.memoryfence(
; CHECK-NEXT:  @llvm.genx.GenISA.threadgroupbarrier()
; CHECK-NEXT:  @atomics(
define spir_kernel void @kernel(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %lock = call ptr addrspace(3) @atomics(ptr addrspace(1) %global, ptr addrspace(3) %local)
  ret void
}

declare i32 @__builtin_IB_atomic_min_global_u32(ptr addrspace(1), i32)
declare i64 @__builtin_IB_atomic_dec_global_i64(ptr addrspace(1))
declare float @__builtin_IB_atomic_cmpxchg_local_f32(ptr addrspace(3), float, float)
declare ptr addrspace(3) @__builtin_IB_get_local_lock()
