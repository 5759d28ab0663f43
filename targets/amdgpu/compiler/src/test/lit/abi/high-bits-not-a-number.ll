; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s 2>&1 | FileCheck %s
; CHECK: error: the attribute "amdgpu-32bit-address-high-bits" must be a number, not "top"

define i32 @read(ptr addrspace(6) %address) "amdgpu-32bit-address-high-bits"="top" {
  %value = load i32, ptr addrspace(6) %address
  ret i32 %value
}
