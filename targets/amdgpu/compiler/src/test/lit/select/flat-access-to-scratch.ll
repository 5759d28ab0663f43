; Before gfx9, a flat instruction moves only one dword of scratch memory rightly.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 < %s | FileCheck %s --check-prefixes=CHECK,DWORDS
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefixes=CHECK,WHOLE

; CHECK-LABEL: any_pointer:
; DWORDS-COUNT-2: flat_load_dword v
; DWORDS-COUNT-2: flat_store_dword v
; WHOLE: flat_load_dwordx2
; WHOLE: flat_store_dwordx2
define void @any_pointer(ptr %from, ptr %to) {
  %value = load i64, ptr %from
  store i64 %value, ptr %to
  ret void
}

; CHECK-LABEL: no_stack:
; CHECK: flat_load_dwordx2
; CHECK: flat_store_dwordx2
define amdgpu_kernel void @no_stack(ptr addrspace(3) %pointer) {
  %flat = load ptr, ptr addrspace(3) %pointer
  %value = load i64, ptr %flat
  %next = add i64 %value, 1
  store i64 %next, ptr %flat
  ret void
}
