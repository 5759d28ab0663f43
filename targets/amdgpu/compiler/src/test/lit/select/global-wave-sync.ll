; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s 2>&1 | FileCheck %s --check-prefix=LACKS
; LACKS: llvm.amdgcn.ds.gws.barrier needs ds_gws_barrier, which gfx1200 lacks; these have it: gfx600
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 < %s | FileCheck %s --check-prefix=RETRY
; RETRY: [[AGAIN:.LBB0_[0-9]+]]:
; RETRY: s_setreg_imm32_b32 hwreg(HW_REG_TRAPSTS, 8, 1), 0
; RETRY: ds_gws_barrier
; RETRY: s_cbranch_scc1 [[AGAIN]]

; CHECK: s_mov_b32 m0, 0x30000
; CHECK: ds_gws_barrier v{{[0-9]*[02468]}} gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK: ds_gws_sema_v gds
define void @synchronize(i32 %resource, i32 %waves) {
  call void @llvm.amdgcn.ds.gws.barrier(i32 %waves, i32 3)
  call void @llvm.amdgcn.ds.gws.sema.v(i32 %resource)
  ret void
}
