; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s 2>&1 | FileCheck %s
; CHECK: error: {{.*}}an atomic access of 8 bytes must be aligned to its size

define i64 @torn(ptr addrspace(3) %address) {
  %value = load atomic i64, ptr addrspace(3) %address monotonic, align 4
  ret i64 %value
}
