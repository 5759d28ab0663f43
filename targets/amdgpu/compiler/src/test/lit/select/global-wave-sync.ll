; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s 2>&1 | FileCheck %s --check-prefix=LACKS
; LACKS: llvm.amdgcn.ds.gws.barrier needs global wave synchronization, which gfx1200 lacks; these have it: gfx900

; CHECK: s_mov_b32 m0, 0x30000
; CHECK: ds_gws_barrier v{{[0-9]*[02468]}} gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK: ds_gws_sema_v gds
define void @synchronize(i32 %resource, i32 %waves) {
  call void @llvm.amdgcn.ds.gws.barrier(i32 %waves, i32 3)
  call void @llvm.amdgcn.ds.gws.sema.v(i32 %resource)
  ret void
}
