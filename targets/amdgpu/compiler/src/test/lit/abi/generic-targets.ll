; One code object can be made for a whole family of GPUs, and its header names that family.
; REQUIRES: llvm-readelf-22
; RUN: llc -mcpu=gfx11-generic -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx11-generic
; RUN: llc -mcpu=gfx12-generic -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx12-generic
; RUN: llc -mcpu=gfx10-3-generic -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx10-3-generic
; RUN: llc -mcpu=gfx9-generic -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -h %t.o | FileCheck %s -DGPU=gfx9-generic
; RUN: not llc -mcpu=gfx9-generic -amdhsa-code-object-version=5 %s -o - 2>&1 | FileCheck %s --check-prefix=OLD
; OLD: error: gfx9-generic needs a code object of version 6
; CHECK: Flags: {{.*}}[[GPU]]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  ret void
}
