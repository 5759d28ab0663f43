; gfx90a has no sample at a stated level, so it takes the plain one.
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'image:2x1:r-f32:f32[]:3,5' sampler:linear,edge 'f32[1]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && wavesmith run %t.hsaco --global 1 'image:2x1:r-f32:f32[]:3,5' sampler:linear,edge 'f32[1]' | FileCheck %s
; CHECK: argument 3 = f32[]:4.0

target triple = "spirv64-unknown-unknown"

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)

define spir_kernel void @between(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, ptr addrspace(1) %out) !kernel_arg_base_type !0 !kernel_arg_type !0 {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> <float 1.0, float 0.5>)
  %red = extractelement <4 x float> %texel, i32 0
  store float %red, ptr addrspace(1) %out
  ret void
}

!0 = !{!"image2d_t", !"sampler_t", !"float*"}
