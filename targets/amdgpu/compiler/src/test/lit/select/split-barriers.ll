; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s

; CHECK-LABEL: first:
; CHECK: s_cmp_eq_u32 0, 0
; CHECK-NEXT: s_barrier_signal_isfirst -1
; CHECK: s_cselect_b32
; CHECK: s_wait_dscnt 0x2
; CHECK: s_sleep_var s
; CHECK: ttmp8
define i32 @first(i32 %time) {
  %is_first = call i1 @llvm.amdgcn.s.barrier.signal.isfirst(i32 -1)
  call void @llvm.amdgcn.s.wait.dscnt(i16 2)
  call void @llvm.amdgcn.s.sleep.var(i32 %time)
  %wave = call i32 @llvm.amdgcn.wave.id()
  %state = call i32 @llvm.amdgcn.s.get.barrier.state(i32 -1)
  %result = select i1 %is_first, i32 %wave, i32 %state
  ret i32 %result
}
