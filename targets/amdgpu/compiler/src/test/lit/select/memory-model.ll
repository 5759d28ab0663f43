; The waits and invalidations of atomics and fences depend on which caches their scope shares.
; RUN: llc -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: llc -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,GFX10,WGP
; RUN: llc -mcpu=gfx1030 -mattr=+cumode %s -o - | FileCheck %s --check-prefixes=CHECK,GFX10,CU
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: acquire_from_agent:
; GFX9: global_load_dword {{.*}} glc{{$}}
; GFX10: global_load_dword {{.*}} glc dlc
; CHECK-NEXT: s_waitcnt vmcnt(0)
; GFX9-NEXT: buffer_wbinvl1_vol
; GFX10-NEXT: buffer_gl1_inv
; GFX10-NEXT: buffer_gl0_inv
define i32 @acquire_from_agent(ptr addrspace(1) %flag) {
  %value = load atomic i32, ptr addrspace(1) %flag syncscope("agent") acquire, align 4
  ret i32 %value
}

; CHECK-LABEL: release_to_agent:
; CHECK: global_store_dword v[0:1]
; GFX9-NEXT: s_waitcnt vmcnt(0)
; GFX10: s_waitcnt_vscnt null, 0x0
; CHECK-NEXT: global_store_dword v[2:3]
define void @release_to_agent(ptr addrspace(1) %data, ptr addrspace(1) %flag, i32 %value) {
  store i32 %value, ptr addrspace(1) %data
  store atomic i32 %value, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}

; CHECK-LABEL: acquire_from_workgroup:
; WGP: buffer_gl0_inv
; CU-NOT: buffer_gl0_inv
; GFX9-NOT: buffer_wbinvl1
; CHECK: s_setpc_b64
define void @acquire_from_workgroup() {
  fence syncscope("workgroup") acquire
  ret void
}
