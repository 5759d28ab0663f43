; The loaders of PAL and Mesa make no global offset table, so they patch the address into the code.
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=HSA

@theirs = external addrspace(1) global i32
@ours = addrspace(1) global i32 1

; CHECK-DAG: s_mov_b32 s{{[0-9]+}}, theirs@abs32@lo{{$}}
; CHECK-DAG: s_mov_b32 s{{[0-9]+}}, theirs@abs32@hi{{$}}
; CHECK-DAG: s_mov_b32 s{{[0-9]+}}, ours@abs32@lo{{$}}
; CHECK-DAG: s_mov_b32 s{{[0-9]+}}, ours@abs32@hi{{$}}
; HSA: theirs@gotpcrel32@lo
define amdgpu_cs void @copy() {
  %value = load i32, ptr addrspace(1) @theirs
  store i32 %value, ptr addrspace(1) @ours
  ret void
}
