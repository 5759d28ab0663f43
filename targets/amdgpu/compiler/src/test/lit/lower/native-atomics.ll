; Subtractions that stop at zero, and sums of two bfloats in a buffer, have instructions and need no loop.
; RUN: llc -mcpu=gfx1200 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=cmpswap
; CHECK: global_atomic_sub_clamp_u32
; CHECK: global_atomic_cond_sub_u32
; CHECK: buffer_atomic_pk_add_bf16
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %count, ptr addrspace(8) inreg %buffer, i32 %x, <2 x bfloat> %pair) {
  %a = atomicrmw usub_sat ptr addrspace(1) %count, i32 %x syncscope("agent") monotonic
  %b = atomicrmw usub_cond ptr addrspace(1) %count, i32 %a syncscope("agent") monotonic
  %c = call <2 x bfloat> @llvm.amdgcn.raw.ptr.buffer.atomic.fadd.v2bf16(<2 x bfloat> %pair, ptr addrspace(8) %buffer, i32 %b, i32 0, i32 0)
  ret void
}
