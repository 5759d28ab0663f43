; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: llc -mtriple=spirv64 %s -filetype=obj -o %t.spv
; RUN: wavesmith compile %s --target spirv64 -o %t.spv
; DEFINE: %{examples} = %S/../../../../../../examples/portable
; RUN: llc -mtriple=spirv64 -filetype=obj --output-dir=. %s %{examples}/nbody.ll %{examples}/mandelbrot.ll %{examples}/histogram.ll
target triple = "spirv64-unknown-unknown"

@weights = addrspace(2) constant [2 x float] [float 0.25, float 0.75], align 4
@tile = internal addrspace(3) global [64 x <4 x float>] undef, align 16

; CHECK: OpEntryPoint Kernel %[[#]] "blend"
; CHECK: OpImageSampleExplicitLod
; CHECK: OpPhi
; CHECK: OpControlBarrier
; CHECK: OpAtomicIIncrement
; CHECK: OpImageWrite
define spir_kernel void @blend(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in,
                               target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out,
                               ptr addrspace(1) noalias align 4 %count) !reqd_work_group_size !0 {
entry:
  %scratch = alloca { float, [3 x i32] }, align 4
  call void @llvm.lifetime.start.p0(ptr %scratch)
  call void @llvm.memset.p0.i64(ptr align 4 %scratch, i8 0, i64 16, i1 false)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %x = trunc i64 %id to i32
  %at = insertelement <2 x i32> zeroinitializer, i32 %x, i64 0
  %sampler = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, target("spirv.Sampler") %sampler, <2 x i32> %at)
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <4 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %place = getelementptr inbounds float, ptr addrspace(2) @weights, i64 %i
  %weight = load float, ptr addrspace(2) %place, align 4
  %scaled = call spir_func <4 x float> @_Z4fmaxDv4_ff(<4 x float> %texel, float %weight)
  %more = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %scaled, <4 x float> %texel, <4 x float> %sum)
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, 2
  br i1 %again, label %loop, label %done

done:
  %swapped = shufflevector <4 x float> %more, <4 x float> poison, <4 x i32> <i32 2, i32 1, i32 0, i32 3>
  call spir_func void @_Z7vstore4Dv4_fmPU3AS3f(<4 x float> %swapped, i64 %id, ptr addrspace(3) @tile)
  call spir_func void @_Z7barrierj(i32 1)
  %seen = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %count)
  %shade = call spir_func float @_Z13convert_floati(i32 %seen)
  %result = insertelement <4 x float> %swapped, float %shade, i64 3
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> %at, <4 x float> %result)
  ret void
}

; CHECK: OpImageQuerySizeLod
; CHECK: vloadn
define spir_kernel void @measure(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in, ptr addrspace(1) %data) {
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %in)
  %pair = call spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64 0, ptr addrspace(1) %data)
  %six = shufflevector <2 x float> %pair, <2 x float> poison, <6 x i32> <i32 0, i32 1, i32 0, i32 1, i32 0, i32 1>
  %squares = fmul <6 x float> %six, %six
  %halves = bitcast <6 x float> %squares to <6 x i32>
  store <6 x i32> %halves, ptr addrspace(1) %data
  call spir_func void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1) %data, i64 8)
  %last = extractelement <6 x float> %squares, i32 5
  %is.large = fcmp ogt float %last, 1.0
  %is.wide = icmp sgt i32 %width, 64
  %both = and i1 %is.large, %is.wide
  %turned = call i32 @llvm.fshl.i32(i32 %width, i32 %width, i32 7)
  %result = select i1 %both, i32 %turned, i32 0
  store i32 %result, ptr addrspace(1) %data
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
declare spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1), i64)
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>)
declare spir_func <4 x float> @_Z4fmaxDv4_ff(<4 x float>, float)
declare spir_func void @_Z7vstore4Dv4_fmPU3AS3f(<4 x float>, i64, ptr addrspace(3))
declare spir_func void @_Z7barrierj(i32)
declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare spir_func float @_Z13convert_floati(i32)
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>)

!0 = !{i32 64, i32 1, i32 1}
