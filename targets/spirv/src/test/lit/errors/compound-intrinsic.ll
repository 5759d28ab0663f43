; RUN: not llc %s -o - 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.vp.store.v4i32.p1(<4 x i32>, ptr addrspace(1), <4 x i1>, i32)

define spir_kernel void @k(ptr addrspace(1) %p, <4 x i32> %v) {
; CHECK: [[@LINE+1]]:3: error: the arguments or the result of this call do not fit 'llvm.vp.store.v4i32.p1'
  %r = call i32 @llvm.vp.store.v4i32.p1(<4 x i32> %v, ptr addrspace(1) %p, <4 x i1> splat (i1 true), i32 2)
  ret void
}
