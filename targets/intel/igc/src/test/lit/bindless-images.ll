; A sampled image is taken apart, and its constant sampler reaches the kernel as an offset on the heap.
; RUN: igc_opt -igc-image-sampler-resolution -igc-image-func-analysis -igc-add-implicit-args -igc-resource-allocator \
; RUN:   -igc-conv-ocl-to-common -igc-image-func-resolution -S %s | FileCheck %s

; CHECK-LABEL: @bindless(ptr addrspace(1) %image, <2 x float> %at, ptr %out, i32 %imageOrder, i64 %inlineSampler)
; CHECK-NOT:   __spirv_SampledImage
; CHECK:       %bindless_img = inttoptr i64 %{{.+}} to ptr addrspace(393468)
; CHECK-NEXT:  [[MARKED:%.+]] = or i64 %inlineSampler, 1
; CHECK-NEXT:  %bindless_sampler = inttoptr i64 [[MARKED]] to ptr addrspace(655612)
; CHECK-NEXT:  @llvm.genx.GenISA.sampleLptr.v4f32.f32.p196860.p393468.p655612(
; CHECK:       @llvm.genx.GenISA.resinfoptr.p393468(
; CHECK:       store i32 %imageOrder
; CHECK-NEXT:  store i32 -1
define spir_kernel void @bindless(ptr addrspace(1) %image, <2 x float> %at, ptr %out) {
  %clamping = call ptr addrspace(2) @__translate_sampler_initializer(i32 20)
  %both = call ptr addrspace(1) @__spirv_SampledImage(ptr addrspace(1) %image, ptr addrspace(2) %clamping)
  %i = call i64 @__builtin_IB_get_image(ptr addrspace(1) %both)
  %s = call i64 @__builtin_IB_get_sampler(ptr addrspace(1) %both)
  %texel = call <4 x float> @__builtin_IB_OCL_2d_sample_l(i64 %i, i64 %s, <2 x float> %at, float 0.0)
  %width = call i32 @__builtin_IB_get_image_width(i64 %i)
  %order = call i32 @__builtin_IB_get_image_channel_order(i64 %i)
  %snap = call i32 @__builtin_IB_get_snap_wa_reqd(i64 %s)
  store i32 %order, ptr %out
  store i32 %snap, ptr %out
  ret void
}

declare ptr addrspace(2) @__translate_sampler_initializer(i32)
declare ptr addrspace(1) @__spirv_SampledImage(ptr addrspace(1), ptr addrspace(2))
declare i64 @__builtin_IB_get_image(ptr addrspace(1))
declare i64 @__builtin_IB_get_sampler(ptr addrspace(1))
declare <4 x float> @__builtin_IB_OCL_2d_sample_l(i64, i64, <2 x float>, float)
declare i32 @__builtin_IB_get_image_width(i64)
declare i32 @__builtin_IB_get_image_channel_order(i64)
declare i32 @__builtin_IB_get_snap_wa_reqd(i64)

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !{!"UseBindlessImage", i1 true}}
!100 = !{ptr @bindless, !{!{!"function_type", i32 0}}}
!igc.functions = !{!100}
