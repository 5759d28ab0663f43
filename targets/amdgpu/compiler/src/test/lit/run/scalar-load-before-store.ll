; A scalar load stays above a later store to its memory, and has arrived before that store is issued.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:9' 'i64[]:2' | FileCheck %s --check-prefix=VALUE
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s
; VALUE: argument 2 = i64[]:11
; CHECK: s_load_b32
; CHECK: s_waitcnt {{.*}}lgkmcnt(0)
; CHECK: global_store_b32

define amdgpu_kernel void @take(ptr addrspace(1) %counter, ptr addrspace(1) %total) {
  %count = load i32, ptr addrspace(1) %counter
  store i32 0, ptr addrspace(1) %counter
  %wide = zext i32 %count to i64
  %old = load i64, ptr addrspace(1) %total
  %new = add i64 %old, %wide
  store i64 %new, ptr addrspace(1) %total
  ret void
}
