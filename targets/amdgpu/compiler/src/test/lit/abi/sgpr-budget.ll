; A function of another module may use the whole budget, which has to leave room for VCC and FLAT_SCRATCH.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 %s -o - | FileCheck %s -DNUMBERED=100 -DALL=104
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s -DNUMBERED=102 -DALL=108
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o - | FileCheck %s -DNUMBERED=106 -DALL=108

; CHECK: .amdhsa_next_free_sgpr [[NUMBERED]]
; CHECK: .sgpr_count: [[ALL]]
define amdgpu_kernel void @caller() {
  call void @elsewhere()
  ret void
}

declare void @elsewhere()
