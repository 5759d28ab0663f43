; Accesses to GDS are not paired like those to LDS.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; CHECK-COUNT-2: ds_write_b32 {{.*}} gds
target triple = "amdgcn-amd-amdpal"

define void @f(ptr addrspace(2) %place, i32 %x, i32 %y) {
  %far = getelementptr inbounds i8, ptr addrspace(2) %place, i32 64
  store i32 %x, ptr addrspace(2) %place
  store i32 %y, ptr addrspace(2) %far
  ret void
}
