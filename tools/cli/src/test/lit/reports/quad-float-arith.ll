; Right behaviour: expand the binary128 sum in software so total[0] += sample, or give one error naming fp128 and the function; never abort.
; RUN: not llc -mcpu=gfx90a %s -o - 2>&1 | FileCheck %s --implicit-check-not=error:
; CHECK: quad-float-arith.ll:{{[0-9]+}}:3: error: function 'accumulate' computes with fp128

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @accumulate(ptr addrspace(1) %total, double %sample) {
  %old = load fp128, ptr addrspace(1) %total
  %wide = fpext double %sample to fp128
  %new = fadd fp128 %old, %wide
  store fp128 %new, ptr addrspace(1) %total
  ret void
}
