; The code that follows a shader does not know that the VALU has read s0, so the shader waits for its rewrite.
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 %s -o - | FileCheck %s

; CHECK:      v_add_nc_u32_e32 v{{[0-9]+}}, s0,
; CHECK:      s_mul_i32 s0,
; CHECK-NEXT: s_wait_alu 0xfffe
define amdgpu_ps i32 @part(i32 inreg %scalar, i32 %vector) {
  %sum = add i32 %vector, %scalar
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %sum)
  %product = mul i32 %first, %scalar
  ret i32 %product
}
