; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s -o - | FileCheck %s --implicit-check-not=s_setprio
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 %s -o - | FileCheck %s --check-prefix=PRIORITY

; Each interpolation waits for its own attribute alone, and EXEC stays as it is until the export has read it.
; CHECK:      lds_param_load {{.*}} wait_vdst:15
; CHECK:      lds_param_load
; CHECK:      v_interp_p10_f32 {{.*}} wait_exp:1
; CHECK:      v_interp_p10_f32 {{.*}} wait_exp:0
; CHECK:      exp mrt0
; CHECK-NEXT: s_waitcnt expcnt(0)
; CHECK-NEXT: s_mov_b32 exec_lo

; PRIORITY:      s_setprio 2
; PRIORITY:      exp mrt0
; PRIORITY-NEXT: s_setprio 0
; PRIORITY-NEXT: s_waitcnt_expcnt null, 0x0
; PRIORITY-NEXT: s_nop 0
; PRIORITY-NEXT: s_nop 0
; PRIORITY-NEXT: s_setprio 2
define amdgpu_ps void @main(i32 inreg %m0, float %i) {
  %p = call float @llvm.amdgcn.lds.param.load(i32 0, i32 0, i32 %m0)
  %q = call float @llvm.amdgcn.lds.param.load(i32 1, i32 0, i32 %m0)
  %x = call float @llvm.amdgcn.interp.inreg.p10(float %p, float %i, float %p)
  %y = call float @llvm.amdgcn.interp.inreg.p10(float %q, float %x, float %q)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %y, float %x, float %y, i1 true, i1 true)
  call void asm sideeffect "s_mov_b32 exec_lo, 0", ""()
  ret void
}
