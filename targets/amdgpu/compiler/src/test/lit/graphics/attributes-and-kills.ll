; An attribute is loaded into whole quads. Helper lanes are enough for that only until a kill takes lanes away.
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s
; CHECK:      s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT:  exec
; CHECK:      lds_param_load {{v[0-9]+}}, attr0.x
; CHECK:      v_interp_p10_f32
; CHECK:      v_cmp
; CHECK:      s_wqm_b32 exec_lo, exec_lo
; CHECK:      lds_param_load {{v[0-9]+}}, attr0.y
; CHECK:      s_mov_b32 exec_lo
; CHECK:      v_interp_p10_f32
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(i32 inreg %primitives, float %i) {
  %a = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %primitives)
  %x = call float @llvm.amdgcn.interp.inreg.p10(float %a, float %i, float %a)
  %stays = fcmp ogt float %x, 0.5
  call void @llvm.amdgcn.kill(i1 %stays)
  %b = call float @llvm.amdgcn.lds.param.load(i32 1, i32 0, i32 %primitives)
  %y = call float @llvm.amdgcn.interp.inreg.p10(float %b, float %i, float %b)
  ret float %y
}
