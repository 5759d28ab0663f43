; Work-items may choose among images and samplers. None is bindless, since Intel's OpenCL runtime refuses such a file.
; A barrier also orders the texels of an image that is read and written.
; RUN: wavesmith check %s --target bmg --kernel choose | FileCheck %s --check-prefix=RUNS
; RUN: wavesmith check %s --target bmg --kernel choose -O0 | FileCheck %s --check-prefix=RUNS
; RUN: wavesmith compile %s --target bmg -S -o - | FileCheck %s --implicit-check-not=bindless

; RUNS: choose: passed

; CHECK-LABEL: // kernel share
; CHECK: send.tgm {{.*}}F506
; CHECK: send.tgm {{.*}} 0x0210161F
; CHECK: sync.bar

target triple = "spirv64-unknown-unknown"

define spir_kernel void @choose(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %b, target("spirv.Sampler") %given, ptr addrspace(1) %out) {
entry:
  %id = call i64 @_Z13get_global_idj(i32 0)
  %x = trunc i64 %id to i32
  %odd = trunc i32 %x to i1
  %edge = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %early = icmp ult i32 %x, 5
  br i1 %early, label %other, label %read
other:
  br label %read
read:
  %sampler = phi target("spirv.Sampler") [ %given, %entry ], [ %edge, %other ]
  %image = select i1 %odd, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %b
  %left = sub i32 %x, 1
  %at = insertelement <2 x i32> zeroinitializer, i32 %left, i32 0
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x i32> %at)
  %place = getelementptr <4 x float>, ptr addrspace(1) %out, i64 %id
  store <4 x float> %texel, ptr addrspace(1) %place
  ret void
}

define spir_kernel void @share(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at) {
  call void @_Z12write_imagef14ocl_image2d_rwDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at, <4 x float> zeroinitializer)
  call void @_Z18work_group_barrierj(i32 4)
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare void @_Z18work_group_barrierj(i32)
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>)
declare void @_Z12write_imagef14ocl_image2d_rwDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>, <4 x float>)
