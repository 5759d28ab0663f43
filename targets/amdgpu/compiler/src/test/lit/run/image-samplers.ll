; gfx942 has no image instructions, and samples through a buffer. It reads what gfx900 and the interpreter read.
; RUN: wavesmith compile %s --target gfx900 -o %t.gfx900
; RUN: wavesmith compile %s --target gfx942 -o %t.gfx942

; One row of 10, 20, 40, read before its start, between two centres, and after its end.
; DEFINE: %{code} = %t.gfx900
; DEFINE: %{row} = wavesmith run %{code} --kernel argument --global 3 'image:3x1:r-f32:f32[]:10,20,40'
; DEFINE: %{texels} = 'f32[]:-1.25,0.5,1.25,0.5,3.25,0.5' 'f32[12]'
; DEFINE: %{all} = %{row} sampler:nearest,edge %{texels} > %t.out && %{row} sampler:linear,edge %{texels} >> %t.out \
; DEFINE:   && %{row} sampler:nearest,border %{texels} >> %t.out && %{row} sampler:linear,border %{texels} >> %t.out \
; DEFINE:   && %{row} sampler:nearest,repeat %{texels} >> %t.out && %{row} sampler:linear,repeat %{texels} >> %t.out \
; DEFINE:   && %{row} sampler:nearest,mirror %{texels} >> %t.out && %{row} sampler:linear,mirror %{texels} >> %t.out \
; DEFINE:   && %{row} sampler:linear,repeat,normalized 'f32[]:0,0.5,0.25,0.5,1.5,0.5' 'f32[12]' >> %t.out \
; DEFINE:   && FileCheck %s < %t.out
; RUN: %{all}
; REDEFINE: %{code} = %t.gfx942
; RUN: %{all}
; CHECK: argument 4 = f32[]:10.0,0.0,0.0,1.0,20.0,0.0,0.0,1.0,40.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:10.0,0.0,0.0,1.0,17.5,0.0,0.0,1.0,40.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:0.0,0.0,0.0,1.0,20.0,0.0,0.0,1.0,0.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:0.0,0.0,0.0,1.0,17.5,0.0,0.0,1.0,10.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:20.0,0.0,0.0,1.0,20.0,0.0,0.0,1.0,10.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:25.0,0.0,0.0,1.0,17.5,0.0,0.0,1.0,17.5,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:20.0,0.0,0.0,1.0,20.0,0.0,0.0,1.0,40.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:17.5,0.0,0.0,1.0,17.5,0.0,0.0,1.0,40.0,0.0,0.0,1.0
; CHECK: argument 4 = f32[]:25.0,0.0,0.0,1.0,12.5,0.0,0.0,1.0,20.0,0.0,0.0,1.0

; Every sampler below, as a constant and as a value that differs between lanes, on each kind of format.
; DEFINE: %{image} = 'image:3x2:rgba-f32:f32[24]:1,2.5,-3,inf,7,0.125,100'
; DEFINE: %{options} = --target gfx900
; DEFINE: %{at} = 'f32[]:0.3,0.6,1.5,0.5,2.9,1.1,-0.2,-0.7,3,2,-7.4,9.6,0.99,0.01,1e20,0.5,0.5,-inf,nan,1.25' 'f32[800]'
; DEFINE: %{check} = wavesmith check %s %{options} --kernel constants --global 10 %{image} %{at} \
; DEFINE:   && wavesmith check %s %{options} --kernel variables --global 10,20 %{image} %{at}
; RUN: %{check}
; REDEFINE: %{options} = --target gfx950 -O0
; RUN: %{check}
; REDEFINE: %{options} = --target gfx942
; RUN: %{check}
; REDEFINE: %{image} = 'image:5x3:rgba-unorm8:u8[60]:0,255,51,7,200,99,13'
; RUN: %{check}
; REDEFINE: %{image} = 'image:2x4:rg-f16:f16[16]:1,-2.5,0.25,60000,3'
; RUN: %{check}
; REDEFINE: %{image} = 'image:4x3:r-snorm16:i16[12]:-32768,32767,5,-900,12000'
; RUN: %{check}
; REDEFINE: %{image} = 'image:3x3:rg-i8:i8[18]:-128,127,5,-1,64'
; RUN: %{check}

target triple = "amdgcn-amd-amdhsa"

; Repeat, mirror, edge and border, each counting texels and normalized, nearest and linear; then the opaque borders.
@samplers = addrspace(4) constant [20 x <4 x i32>] [
  <4 x i32> <i32 32768, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 32768, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 0, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 0, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 32841, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 32841, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 73, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 73, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 32914, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 32914, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 146, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 146, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 33206, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 33206, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 438, i32 0, i32 0, i32 0>,
  <4 x i32> <i32 438, i32 0, i32 5242880, i32 0>,
  <4 x i32> <i32 33206, i32 0, i32 0, i32 1073741824>,
  <4 x i32> <i32 33206, i32 0, i32 0, i32 -2147483648>,
  <4 x i32> <i32 33206, i32 0, i32 5242880, i32 1073741824>,
  <4 x i32> <i32 33206, i32 0, i32 5242880, i32 -2147483648>
]

define internal void @read(ptr addrspace(4) %image, <4 x i32> %sampler, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 %row) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <2 x float>, ptr addrspace(1) %at, i32 %id
  %position = load <2 x float>, ptr addrspace(1) %from
  %s = extractelement <2 x float> %position, i32 0
  %t = extractelement <2 x float> %position, i32 1
  %words = load <8 x i32>, ptr addrspace(4) %image
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %to = getelementptr [10 x <4 x float>], ptr addrspace(1) %out, i32 %row, i32 %id
  store <4 x float> %texel, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @argument(ptr addrspace(4) %image, ptr addrspace(4) %sampler, ptr addrspace(1) %at, ptr addrspace(1) %out) !kernel_arg_type !0 !kernel_arg_base_type !0 {
  %words = load <4 x i32>, ptr addrspace(4) %sampler
  call void @read(ptr addrspace(4) %image, <4 x i32> %words, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 0)
  ret void
}

define amdgpu_kernel void @variables(ptr addrspace(4) %image, ptr addrspace(1) %at, ptr addrspace(1) %out) !kernel_arg_type !1 !kernel_arg_base_type !1 !reqd_work_group_size !2 {
  %row = call i32 @llvm.amdgcn.workitem.id.y()
  %sampler = getelementptr <4 x i32>, ptr addrspace(4) @samplers, i32 %row
  %words = load <4 x i32>, ptr addrspace(4) %sampler
  call void @read(ptr addrspace(4) %image, <4 x i32> %words, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 %row)
  ret void
}

define amdgpu_kernel void @constants(ptr addrspace(4) %image, ptr addrspace(1) %at, ptr addrspace(1) %out) !kernel_arg_type !1 !kernel_arg_base_type !1 {
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32768, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 0)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32768, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 1)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 0, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 2)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 0, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 3)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32841, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 4)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32841, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 5)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 73, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 6)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 73, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 7)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32914, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 8)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 32914, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 9)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 146, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 10)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 146, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 11)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 12)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 13)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 438, i32 0, i32 0, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 14)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 438, i32 0, i32 5242880, i32 0>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 15)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 0, i32 1073741824>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 16)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 0, i32 -2147483648>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 17)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 5242880, i32 1073741824>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 18)
  call void @read(ptr addrspace(4) %image, <4 x i32> <i32 33206, i32 0, i32 5242880, i32 -2147483648>, ptr addrspace(1) %at, ptr addrspace(1) %out, i32 19)
  ret void
}

!0 = !{!"image2d_t", !"sampler_t", !"float2*", !"float4*"}
!1 = !{!"image2d_t", !"float2*", !"float4*"}
!2 = !{i32 10, i32 20, i32 1}
