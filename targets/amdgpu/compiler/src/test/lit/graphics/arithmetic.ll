; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; Where denormals are flushed, v_mad_f32 gives just what a product and a sum do.
; CHECK-LABEL: shared_product:
; CHECK-NOT:   v_mul_f32
; CHECK-DAG:   v_mad_f32 {{v[0-9]+}}, -v0, v1, -v3
; CHECK-DAG:   v_ma{{[cd]}}_f32{{.*}} v0, v1
define amdgpu_vs { float, float } @shared_product(float %a, float %b, float %c, float %d) "denormal-fp-math-f32"="preserve-sign" {
  %product = fmul float %a, %b
  %negated = fneg float %product
  %x = fadd float %product, %c
  %y = fsub float %negated, %d
  %first = insertvalue { float, float } poison, float %x, 0
  %both = insertvalue { float, float } %first, float %y, 1
  ret { float, float } %both
}

; CHECK-LABEL: clamped:
; CHECK:       v_fract_f32_e64 v0, v0 clamp
define amdgpu_vs float @clamped(float %x) {
  %part = call float @llvm.amdgcn.fract.f32(float %x)
  %y = call float @llvm.amdgcn.fmed3.f32(float 0.0, float 1.0, float %part)
  ret float %y
}

; CHECK-LABEL: merged_loads:
; CHECK:       s_buffer_load_dwordx2 {{.*}}, 0x10
; CHECK-NOT:   s_buffer_load
define amdgpu_vs float @merged_loads(<4 x i32> inreg %buffer) {
  %a = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 16, i32 0)
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 20, i32 0)
  %sum = fadd float %a, %b
  ret float %sum
}

; SCC says that the bits are not zero, so the choices change places.
; CHECK-LABEL: condition_in_scc:
; CHECK:       s_and_b32 {{s[0-9]+}}, s0, 0xf0
; CHECK-NEXT:  s_cselect_b32 s0, s2, s1
define amdgpu_vs i32 @condition_in_scc(i32 inreg %x, i32 inreg %a, i32 inreg %b) {
  %bits = and i32 %x, 240
  %none = icmp eq i32 %bits, 0
  %y = select i1 %none, i32 %a, i32 %b
  ret i32 %y
}
