; Images go through the sampler with and without a sampler's state, and through typed memory.
; RUN: wavesmith check %s --target bmg | FileCheck %s
; RUN: wavesmith check %s --target bmg -O0 | FileCheck %s
; RUN: wavesmith compile %s --target bmg -S -o - | FileCheck %s --check-prefix=INFO
; CHECK: blend: passed
; INFO-DAG: bti_value: 1
; INFO-DAG: arg_type: sampler_snap_wa
; INFO-DAG: arg_type: image_channel_order
; INFO-DAG: access_type: writeonly
; INFO-DAG: addrmode: clamp_edge

target triple = "spirv64-unknown-unknown"

define spir_kernel void @blend(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, target("spirv.Sampler") %given) {
  %wideX = call i64 @_Z13get_global_idj(i32 0)
  %wideY = call i64 @_Z13get_global_idj(i32 1)
  %x = trunc i64 %wideX to i32
  %y = trunc i64 %wideY to i32
  %row = insertelement <2 x i32> poison, i32 %x, i32 0
  %at = insertelement <2 x i32> %row, i32 %y, i32 1
  %left = sub <2 x i32> %at, <i32 1, i32 0>
  %real = sitofp <2 x i32> %at to <2 x float>
  %between = fadd <2 x float> %real, <float -0.25, float 0.5>
  %edge = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %a = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Sampler") %edge, <2 x i32> %left)
  %b = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Sampler") %given, <2 x float> %between)
  %c = call <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, <2 x i32> zeroinitializer)
  %width = call i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in)
  %order = call i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in)
  %facts = add i32 %width, %order
  %alpha = sitofp i32 %facts to float
  %two = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 3, i32 5, i32 poison, i32 poison>
  %three = shufflevector <4 x float> %two, <4 x float> %c, <4 x i32> <i32 0, i32 1, i32 6, i32 poison>
  %texel = insertelement <4 x float> %three, float %alpha, i32 3
  call void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %texel)
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)
declare <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
declare i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
declare void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>)
