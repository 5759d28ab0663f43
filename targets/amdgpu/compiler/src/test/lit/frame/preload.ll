; Leading inreg arguments arrive in SGPRs, behind a header that loads them for firmware which does not.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[1]' i32:30 i32:12 | FileCheck %s --check-prefix=VALUE
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[1]' i32:30 i32:12 | FileCheck %s --check-prefix=VALUE
target triple = "amdgcn-amd-amdhsa"

; VALUE: i32[]:42
; CHECK: s_load_dwordx2 s[8:9], s[4:5], 0x0
; CHECK-NEXT: s_load_dword s10, s[4:5], 0x8
; CHECK-NEXT: s_waitcnt
; CHECK-COUNT-59: s_nop 0
; CHECK-NEXT: s_load_dword s{{[0-9]+}}, s[4:5], 0xc
; CHECK: global_store_dword v{{[0-9]}}, v{{[0-9]}}, s[8:9]
; CHECK: .amdhsa_user_sgpr_count 11
; CHECK: .amdhsa_user_sgpr_kernarg_preload_length 3
define amdgpu_kernel void @sum(ptr addrspace(1) inreg %out, i32 inreg %early, i32 %late) {
  %sum = add i32 %early, %late
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
