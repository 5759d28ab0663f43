; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a %s -o - | FileCheck %s
; RUN: wavesmith check %s --target gfx90a
; A fused multiply-add rounds once: the smallest addend decides a product that lies halfway.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: below:
; CHECK: v_mov_b32_e32 v0, 0x3fc1
define bfloat @below() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR3FC0, bfloat 0xR3F81, bfloat 0xR8D80)
  ret bfloat %r
}

; CHECK-LABEL: above:
; CHECK: v_mov_b32_e32 v0, 0x3fc5
define bfloat @above() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR3FC0, bfloat 0xR3F83, bfloat 0xR0D80)
  ret bfloat %r
}

; CHECK-LABEL: negative:
; CHECK: v_mov_b32_e32 v0, 0xbfc1
define bfloat @negative() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xRBFC0, bfloat 0xR3F81, bfloat 0xR0D80)
  ret bfloat %r
}

; CHECK-LABEL: tie:
; CHECK: v_mov_b32_e32 v0, 0x3fc2
define bfloat @tie() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR3FC0, bfloat 0xR3F81, bfloat 0xR8000)
  ret bfloat %r
}

; CHECK-LABEL: infinite:
; CHECK: v_mov_b32_e32 v0, 0x7f80
define bfloat @infinite() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR7F80, bfloat 0xR3F81, bfloat 0xRBF80)
  ret bfloat %r
}

; CHECK-LABEL: plain:
; CHECK: v_mov_b32_e32 v0, 0x40e0
define bfloat @plain() {
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR4000, bfloat 0xR4040, bfloat 0xR3F80)
  ret bfloat %r
}

; Every other lane has a product that lies halfway.
define amdgpu_kernel void @ties(ptr addrspace(1) %p) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %t = trunc i32 %i to i16
  %u = add i16 %t, 16256
  %x = bitcast i16 %u to bfloat
  %r = call bfloat @llvm.fma.bf16(bfloat 0xR3FC0, bfloat %x, bfloat 0xR8D80)
  %q = getelementptr bfloat, ptr addrspace(1) %p, i32 %i
  store bfloat %r, ptr addrspace(1) %q
  ret void
}
