; Only divergent branches touch EXEC, and where all lanes meet again it is simply restored.
; RUN: llc -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: uniform:
; CHECK-NOT: exec
; CHECK: s_cmp_eq_u32
; CHECK-NOT: exec
; CHECK: s_cbranch_scc0
; CHECK-NOT: exec
; CHECK: s_endpgm
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i32 %n) {
  %is.five = icmp eq i32 %n, 5
  br i1 %is.five, label %then, label %end
then:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; CHECK-LABEL: divergent:
; CHECK: s_and_saveexec_b32 [[SAVED:s[0-9]+]], vcc_lo
; CHECK-NEXT: s_cbranch_execz [[END:.LBB[0-9_]+]]
; CHECK: global_store_dword
; CHECK-NEXT: [[END]]:
; CHECK-NEXT: s_mov_b32 exec_lo, [[SAVED]]
define void @divergent(ptr addrspace(1) %out, i32 %n) {
  %is.five = icmp eq i32 %n, 5
  br i1 %is.five, label %then, label %end
then:
  store i32 %n, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; CHECK-LABEL: descriptor_by_lane:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-COUNT-4: v_readfirstlane_b32
; CHECK: buffer_load_dword
; CHECK: s_cbranch_execnz [[LOOP]]
define float @descriptor_by_lane(<4 x i32> %buffer) {
  %value = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret float %value
}

; The lanes that never return still run their loop before the others leave.
; CHECK-LABEL: endless:
; CHECK: global_store_dword
; CHECK: s_setpc_b64
define void @endless(ptr addrspace(1) %out, i1 %stays) {
  br i1 %stays, label %loop, label %end
end:
  ret void
loop:
  store volatile i32 1, ptr addrspace(1) %out
  br label %loop
}
