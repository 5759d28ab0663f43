; The newer GPUs name the scope of an access, and write their last cache back for a release.
; RUN: llc -mcpu=gfx90a %s -o - | FileCheck %s --check-prefix=GFX90A
; RUN: llc -mcpu=gfx942 %s -o - | FileCheck %s --check-prefix=GFX942
; RUN: llc -mcpu=gfx1200 %s -o - | FileCheck %s --check-prefix=GFX12
target triple = "amdgcn-amd-amdhsa"

; GFX90A: buffer_wbl2
; GFX90A: global_atomic_add {{.*}} glc
; GFX90A: buffer_invl2
; GFX90A-NEXT: buffer_wbinvl1_vol
; GFX942: buffer_wbl2 sc0 sc1
; GFX942: global_atomic_add {{.*}} sc0 sc1
; GFX942: buffer_inv sc0 sc1
; GFX12: global_wb scope:SCOPE_SYS
; GFX12: global_atomic_add_u32 {{.*}} th:TH_ATOMIC_RETURN scope:SCOPE_SYS
; GFX12: global_inv scope:SCOPE_SYS
define i32 @system(ptr addrspace(1) %counter) {
  %old = atomicrmw add ptr addrspace(1) %counter, i32 1 acq_rel
  ret i32 %old
}
