; fma rounds once, which the maths library counts on, and a plain product and sum round twice.
; REQUIRES: vulkan, spirv-tools
; RUN: wavesmith compile %s --target vulkan -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: wavesmith-process run %t.spv --global 1 f32:4097 f64:134217729 'f32[2]' 'f64[2]' | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: f32[]:1.0,0.0
; CHECK: f64[]:1.0,0.0
define spir_kernel void @errors(float %x, double %y, ptr addrspace(1) %floats, ptr addrspace(1) %doubles) {
  %xx = fmul float %x, %x
  %x.fused = call float @llvm.fma.f32(float %x, float %x, float -16785408.0)
  %x.plain = fadd float %xx, -16785408.0
  store float %x.fused, ptr addrspace(1) %floats
  %float = getelementptr float, ptr addrspace(1) %floats, i64 1
  store float %x.plain, ptr addrspace(1) %float
  %yy = fmul double %y, %y
  %y.fused = call double @llvm.fma.f64(double %y, double %y, double -18014398777917440.0)
  %y.plain = fadd double %yy, -18014398777917440.0
  store double %y.fused, ptr addrspace(1) %doubles
  %double = getelementptr double, ptr addrspace(1) %doubles, i64 1
  store double %y.plain, ptr addrspace(1) %double
  ret void
}
