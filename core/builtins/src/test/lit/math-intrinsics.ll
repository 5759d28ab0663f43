; A transcendental intrinsic that the back end lacks gets the library's body, in each lane.
; RUN: llc -mcpu=gfx1100 -print-after=expand-math-intrinsics %s -o %t.s 2>&1 | FileCheck %s --check-prefix=IR
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'f64[]:3,-1' | FileCheck %s
; IR-LABEL: @k(
; IR-NOT: call {{.*}}@llvm.exp2
; IR: ret void
; CHECK: f64[]:8{{(.0)?}},0.5
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %x = load <2 x double>, ptr addrspace(1) %p
  %power = call <2 x double> @llvm.exp2.v2f64(<2 x double> %x)
  store <2 x double> %power, ptr addrspace(1) %p
  ret void
}
