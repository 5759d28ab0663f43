; Loads, stores and size queries give the same on gfx942, through a buffer, as with gfx900's image instructions.
; DEFINE: %{gpu} = gfx900
; DEFINE: %{run} = wavesmith run %t.hsaco --kernel
; DEFINE: %{all} = wavesmith compile %s --target %{gpu} -o %t.hsaco \
; DEFINE:   && %{run} load --global 6 'image:2x2:rg-u8:u8[]:1,2,3,4,5,6,7,8' \
; DEFINE:     'i32[]:1,1,0,0,0,1,0,0,2,0,0,0,-1,1,0,0,0,2,0,0,1,1,1,0' > %t.out \
; DEFINE:   && %{run} store --global 5 'image:2x2:rgba-unorm8:u8[16]:9' \
; DEFINE:     'i32[]:1,1,0,0,2,0,0,0,-1,1,0,0,0,2,0,0,0,0,1,0' >> %t.out \
; DEFINE:   && %{run} halves --global 1 'image:2x1:rg-f32:f32[]:1.5,-2,0,0' >> %t.out \
; DEFINE:   && %{run} halves --global 1 'image:2x1:rg-i32:i32[]:-7,300,0,0' >> %t.out \
; DEFINE:   && %{run} sizes --global 2 'image:5x3:r-u8:u8[15]' 'i32[8]' >> %t.out \
; DEFINE:   && FileCheck %s < %t.out
; RUN: %{all}
; REDEFINE: %{gpu} = gfx942
; RUN: %{all}
; RUN: wavesmith check %s --target gfx942 --kernel load --global 2 'image:1x1:r-u8:u8[]:7' 'i32[]:0,0,0,0,0,0,1,0'
; RUN: wavesmith check %s --target gfx942 --kernel sizes --global 2 'image:5x3:r-u8:u8[15]' 'i32[8]'

target triple = "amdgcn-amd-amdhsa"

; Past either end of a row, below the last one, and at a second level, there is only the alpha that the format lacks.
; CHECK: argument 2 = i32[]:7,8,0,1,5,6,0,1,0,0,0,1,0,0,0,1,0,0,0,1,0,0,0,1{{$}}
define amdgpu_kernel void @load(ptr addrspace(4) %image, ptr addrspace(1) %data) !kernel_arg_type !0 !kernel_arg_base_type !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %at = load <4 x i32>, ptr addrspace(1) %own
  %x = extractelement <4 x i32> %at, i32 0
  %y = extractelement <4 x i32> %at, i32 1
  %level = extractelement <4 x i32> %at, i32 2
  %words = load <8 x i32>, ptr addrspace(4) %image
  %texel = call <4 x float> @llvm.amdgcn.image.load.mip.2d.v4f32.i32.v8i32(i32 15, i32 %x, i32 %y, i32 %level, <8 x i32> %words, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %own
  ret void
}

; Only one store is in range. It gives green and alpha, and the other channels become zero.
; CHECK: argument 1 = {{.*}}:9,9,9,9,9,9,9,9,9,9,9,9,0,64,0,255{{$}}
define amdgpu_kernel void @store(ptr addrspace(4) %image, ptr addrspace(1) %data) !kernel_arg_type !0 !kernel_arg_base_type !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %at = load <4 x i32>, ptr addrspace(1) %own
  %x = extractelement <4 x i32> %at, i32 0
  %y = extractelement <4 x i32> %at, i32 1
  %level = extractelement <4 x i32> %at, i32 2
  %words = load <8 x i32>, ptr addrspace(4) %image
  call void @llvm.amdgcn.image.store.mip.2d.v2f32.i32.v8i32(<2 x float> <float 0.25, float 2.0>, i32 10, i32 %x, i32 %y, i32 %level, <8 x i32> %words, i32 0, i32 0)
  ret void
}

; The format says whether 16 bits are a float or an integer.
; CHECK: argument 1 = {{.*}}:1.5,-2.0,1.5,-2.0{{$}}
; CHECK: argument 1 = {{.*}}:-7,300,-7,300{{$}}
define amdgpu_kernel void @halves(ptr addrspace(4) %image) !kernel_arg_type !1 !kernel_arg_base_type !1 {
  %words = load <8 x i32>, ptr addrspace(4) %image
  %texel = call <2 x half> @llvm.amdgcn.image.sample.l.2d.v2f16.f16.v8i32.v4i32(i32 3, half 0.5, half 0.5, half 2.0, <8 x i32> %words, <4 x i32> zeroinitializer, i1 true, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2d.v2f16.i16.v8i32(<2 x half> %texel, i32 3, i16 1, i16 0, <8 x i32> %words, i32 0, i32 0)
  ret void
}

; CHECK: argument 2 = i32[]:5,3,1,1,0,0,0,1{{$}}
define amdgpu_kernel void @sizes(ptr addrspace(4) %image, ptr addrspace(1) %out) !kernel_arg_type !0 !kernel_arg_base_type !0 {
  %level = call i32 @llvm.amdgcn.workitem.id.x()
  %words = load <8 x i32>, ptr addrspace(4) %image
  %sizes = call <4 x float> @llvm.amdgcn.image.getresinfo.2d.v4f32.i32.v8i32(i32 15, i32 %level, <8 x i32> %words, i32 0, i32 0)
  %own = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %level
  store <4 x float> %sizes, ptr addrspace(1) %own
  ret void
}

!0 = !{!"image2d_t", !"int4*"}
!1 = !{!"image2d_t"}
