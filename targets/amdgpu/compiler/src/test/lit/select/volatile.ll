; A volatile store keeps out of gfx11's last cache, and on gfx12 must not pass earlier accesses.
; RUN: llc -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=GFX11
; RUN: llc -mcpu=gfx1200 %s -o - | FileCheck %s --check-prefix=GFX12
target triple = "amdgcn-amd-amdhsa"

; GFX11:      global_store_b32 {{.*}} dlc
; GFX12:      global_store_b32
; GFX12:      s_wait_storecnt 0
; GFX12-NEXT: global_store_b32 {{.*}} scope:SCOPE_SYS
define void @publish(ptr addrspace(1) %data, ptr addrspace(1) %flag, i32 %value) {
  store i32 %value, ptr addrspace(1) %data
  store volatile i32 %value, ptr addrspace(1) %flag
  ret void
}
