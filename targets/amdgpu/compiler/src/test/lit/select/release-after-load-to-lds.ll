; A load into LDS is counted as a vector load, so a release in the work-group has to wait for that counter too.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; CHECK: global_load_lds_dword
; CHECK: s_waitcnt vmcnt(0)
; CHECK: global_store_dword
define void @publish(ptr addrspace(1) %from, ptr addrspace(3) inreg %to, ptr addrspace(1) %flag) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 0, i32 0)
  store atomic i32 1, ptr addrspace(1) %flag syncscope("workgroup") release, align 4
  ret void
}
