; Every kind of argument reaches the kernel, and a wrong one is explained from the module's own signature.
; REQUIRES: opencl, spirv-tools
; RUN: wavesmith compile %s --target spirv64 -o %t.spv && spirv-val %t.spv
; RUN: wavesmith run %t.spv --global 1 --offset 1 'f32[4]' bytes:0100000000002041 local:4 \
; RUN:   'image:2x1:r-f32:f32[]:2,4' sampler:linear,edge | FileCheck %s
; RUN: not wavesmith run %t.spv --global 1 'f32[4]' 2>&1 | FileCheck %s --check-prefix=WRONG
; CHECK: argument 1 = f32[]:0.0,13.0,0.0,0.0
; WRONG: the kernel is all(out: buffer, pair: 8-byte value, shared: local memory, image: image, sampler: sampler)
target triple = "spirv64-unknown-unknown"

define spir_kernel void @all(ptr addrspace(1) %out, ptr byval({ i8, float }) %pair, ptr addrspace(3) %shared,
                             target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) {
  %field = getelementptr { i8, float }, ptr %pair, i32 0, i32 1
  %ten = load float, ptr %field
  store volatile float %ten, ptr addrspace(3) %shared
  %again = load volatile float, ptr addrspace(3) %shared
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> <float 1.0, float 0.5>)
  %red = extractelement <4 x float> %texel, i32 0
  %sum = fadd float %again, %red
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %sum, ptr addrspace(1) %place
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)
