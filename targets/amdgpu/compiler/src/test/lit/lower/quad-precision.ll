; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - 2>&1 | FileCheck %s

define void @twice(ptr addrspace(1) %total) {
  %old = load fp128, ptr addrspace(1) %total
; CHECK: quad-precision.ll:[[@LINE+1]]:{{[0-9]+}}: error: function 'twice' computes with fp128
  %new = fadd fp128 %old, %old
  store fp128 %new, ptr addrspace(1) %total
  ret void
}
