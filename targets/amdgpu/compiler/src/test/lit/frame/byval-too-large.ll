; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s 2>&1 | FileCheck %s
; CHECK: error: in function 'take': a byval argument exceeds 131056 bytes

define void @take(ptr addrspace(5) byval([3000000000 x i8]) %huge) {
  ret void
}
