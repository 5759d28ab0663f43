; RUN: llc -mtriple=amdgcn -mcpu=gfx950 -verify-machineinstrs %s -o - | FileCheck %s

; Two logic operations are one truth table.
; CHECK-LABEL: {{^}}logic:
; CHECK: v_bitop3_b32 v0, v0, v1, v2 bitop3:0x6a
define i32 @logic(i32 %a, i32 %b, i32 %c) {
  %both = and i32 %a, %b
  %result = xor i32 %both, %c
  ret i32 %result
}

; A constant that one multiply-add needs stays in it.
; CHECK-LABEL: {{^}}polynomial:
; CHECK-NOT: s_mov
; CHECK: v_fmamk_f32 v1, v0, 0x41200000, v1
; CHECK: v_fmaak_f32 v0, v0, v1, 0x41a00000
define float @polynomial(float %x, float %y) {
  %inner = call float @llvm.fma.f32(float %x, float 10.0, float %y)
  %outer = call float @llvm.fma.f32(float %x, float %inner, float 20.0)
  ret float %outer
}

; CHECK-LABEL: {{^}}short_literals:
; CHECK: s_mulk_i32 s0, 0x3e9
; CHECK: s_addk_i32 s0, -1000
; CHECK: s_cmpk_lt_u32 s0, 0x9c40
define amdgpu_ps i32 @short_literals(i32 inreg %x) {
  %product = mul i32 %x, 1001
  %sum = add i32 %product, -1000
  %isSmall = icmp ult i32 %sum, 40000
  %result = select i1 %isSmall, i32 %sum, i32 7
  ret i32 %result
}
