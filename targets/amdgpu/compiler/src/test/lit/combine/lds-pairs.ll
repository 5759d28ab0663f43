; LDS accesses pair up only where nothing between them may touch their bytes, and both offsets fit.
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}stores:
; CHECK: ds_write2_b32 v0, v1, v2 offset0:1 offset1:200
define void @stores(ptr addrspace(3) %p, i32 %x, i32 %y) {
  %a = getelementptr i32, ptr addrspace(3) %p, i32 1
  %b = getelementptr i32, ptr addrspace(3) %p, i32 200
  store i32 %x, ptr addrspace(3) %a
  store i32 %y, ptr addrspace(3) %b
  ret void
}

; CHECK-LABEL: {{^}}load_between:
; CHECK-NOT: ds_write2
define i32 @load_between(ptr addrspace(3) %p, ptr addrspace(3) %other, i32 %x) {
  %b = getelementptr i32, ptr addrspace(3) %p, i32 200
  store i32 %x, ptr addrspace(3) %p
  %seen = load i32, ptr addrspace(3) %other
  store i32 %x, ptr addrspace(3) %b
  ret i32 %seen
}

; CHECK-LABEL: {{^}}store_between:
; CHECK-NOT: ds_read2
define i32 @store_between(ptr addrspace(3) %p, ptr addrspace(3) %other) {
  %b = getelementptr i32, ptr addrspace(3) %p, i32 200
  %x = load i32, ptr addrspace(3) %p
  store i32 0, ptr addrspace(3) %other
  %y = load i32, ptr addrspace(3) %b
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: {{^}}too_far:
; CHECK-NOT: ds_read2
; CHECK: s_setpc_b64
define i32 @too_far(ptr addrspace(3) %p) {
  %b = getelementptr i32, ptr addrspace(3) %p, i32 257
  %x = load i32, ptr addrspace(3) %p
  %y = load i32, ptr addrspace(3) %b
  %sum = add i32 %x, %y
  ret i32 %sum
}
