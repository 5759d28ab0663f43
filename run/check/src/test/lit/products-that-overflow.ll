; OpenCL lets the products inside fast_length and dot overflow, so that is no difference.
; RUN: wavesmith check %s --target gfx1100 --global 1 'f32[]:1e30,1e30,1e30,-1e30' 'f32[2]' | FileCheck %s
; CHECK: passed
target triple = "spirv64-unknown-unknown"
declare spir_func float @_Z11fast_lengthDv2_f(<2 x float>)
declare spir_func float @_Z3dotDv2_fS_(<2 x float>, <2 x float>)
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <2 x float>, ptr addrspace(1) %in
  %next = getelementptr <2 x float>, ptr addrspace(1) %in, i64 1
  %b = load <2 x float>, ptr addrspace(1) %next
  %length = call spir_func float @_Z11fast_lengthDv2_f(<2 x float> %a)
  store float %length, ptr addrspace(1) %out
  %dot = call spir_func float @_Z3dotDv2_fS_(<2 x float> %a, <2 x float> %b)
  %second = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %dot, ptr addrspace(1) %second
  ret void
}
