; Misaligned accesses to LDS and the stack stay whole where the GPU allows, and are split where it does not.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=WHOLE
; RUN: llc -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=SPLIT
; WHOLE: ds_read_b32
; WHOLE: scratch_store_dword
; SPLIT-COUNT-4: ds_read_u8
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(3) %from, ptr addrspace(5) %to) {
  %x = load i32, ptr addrspace(3) %from, align 1
  store i32 %x, ptr addrspace(5) %to, align 1
  ret void
}
