; On gfx942 the caller makes the descriptors. Here a kernel adds the address of its texels to the eight words it is given.
; Unless a case says otherwise, the image has 2x2 floats in rows of 3.
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 1 --kernel
; DEFINE: %{texels} = 'f32[]:1,2,-1,4,8,-1,16,32,-1,64,128,-1'

; Rows are a pitch apart, and each axis has its own clamp mode.
; RUN: %{run} plane %{texels} 'u32[]:0,473956352,16385,2415919620,16384,0,0,0' \
; RUN:   u32:32770,0,0,0 'f32[]:5,3,0,0' | FileCheck %s --check-prefix=PITCH
; PITCH: argument 4 = f32[]:8.0,0.0,0.0,1.0{{$}}

; Blue, green, red and alpha in memory.
; RUN: %{run} plane %{texels} 'u32[]:0,484442112,16384,2415922990,0,0,0,0' \
; RUN:   u32:32914,0,0,0 'f32[]:0,1,0,0' | FileCheck %s --check-prefix=SELECTS
; SELECTS: argument 4 = f32[]:16.0,-1.0,8.0,32.0{{$}}

; One dimension.
; RUN: %{run} line %{texels} 'u32[]:0,473956352,1,2147484164,0,0,0,0' \
; RUN:   u32:32914,0,5242880,0 'f32[]:1,0,0,0' | FileCheck %s --check-prefix=LINE
; LINE: argument 4 = f32[]:1.5,0.0,0.0,1.0{{$}}

; Three dimensions blend eight texels.
; RUN: %{run} volume %{texels} 'u32[]:0,473956352,16385,2684355076,16385,0,0,0' \
; RUN:   u32:32914,0,5242880,0 'f32[]:1,1,1,0' | FileCheck %s --check-prefix=VOLUME
; VOLUME: argument 4 = f32[]:31.875,0.0,0.0,1.0{{$}}

; A layer is rounded and clamped, never blended.
; RUN: %{run} planes %{texels} 'u32[]:0,473956352,16385,3489661444,16385,0,0,0' \
; RUN:   u32:33206,0,5242880,0 'f32[]:1,1,7.5,0' | FileCheck %s --check-prefix=PLANES
; PLANES: argument 4 = f32[]:60.0,0.0,0.0,1.0{{$}}

; The layers of one dimension are rows.
; RUN: %{run} lines %{texels} 'u32[]:0,473956352,1,3221225988,16387,0,0,0' \
; RUN:   u32:32914,0,5242880,0 'f32[]:1,1.75,0,0' | FileCheck %s --check-prefix=LINES
; LINES: argument 4 = f32[]:24.0,0.0,0.0,1.0{{$}}

; What a buffer cannot stand for traps.
; TRAP: s_trap
; DEFINE: %{fails} = not %{run} plane %{texels}
; DEFINE: %{traps} = 'f32[4]' 2>&1 | FileCheck %s --check-prefix=TRAP
; Tiled:
; RUN: %{fails} 'u32[]:0,473956352,16385,2425356804,16384,0,0,0' u32:32914,0,0,0 %{traps}
; Mipmapped:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415985156,16384,0,0,0' u32:32914,0,0,0 %{traps}
; The first level of a mipmap:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,268435456,0,0' u32:32914,0,0,0 %{traps}
; Compressed:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,0,2097152,0' u32:32914,0,0,0 %{traps}
; Of another dimension:
; RUN: %{fails} 'u32[]:0,473956352,16385,2684355076,16384,0,0,0' u32:32914,0,0,0 %{traps}
; 5-6-5 bits:
; RUN: %{fails} 'u32[]:0,16777216,16385,2415919620,16384,0,0,0' u32:32914,0,0,0 %{traps}
; sRGB:
; RUN: %{fails} 'u32[]:0,614465536,16385,2415919620,16384,0,0,0' u32:32914,0,0,0 %{traps}
; 4 GiB:
; RUN: %{fails} 'u32[]:0,484442112,268435455,2415919620,134209536,0,0,0' u32:32914,0,0,0 %{traps}
; Mirrored once:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,0,0,0' u32:32922,0,0,0 %{traps}
; Two filters:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,0,0,0' u32:32914,0,1048576,0 %{traps}
; The least texel, not a blend:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,0,0,0' u32:536903826,0,5242880,0 %{traps}
; A border colour from a table:
; RUN: %{fails} 'u32[]:0,473956352,16385,2415919620,16384,0,0,0' u32:32914,0,0,3221225472 %{traps}

target triple = "amdgcn-amd-amdhsa"

define internal <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields) {
  %address = ptrtoint ptr addrspace(1) %texels to i64
  %base = lshr i64 %address, 8
  %first = insertelement <4 x i64> zeroinitializer, i64 %base, i32 0
  %bases = bitcast <4 x i64> %first to <8 x i32>
  %others = load <8 x i32>, ptr addrspace(1) %fields
  %words = or <8 x i32> %bases, %others
  ret <8 x i32> %words
}

define amdgpu_kernel void @line(ptr addrspace(1) %texels, ptr addrspace(1) %fields, <4 x i32> %sampler, ptr addrspace(1) %data) {
  %words = call <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields)
  %at = load <4 x float>, ptr addrspace(1) %data
  %s = extractelement <4 x float> %at, i32 0
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.1d.v4f32.f32.v8i32.v4i32(i32 15, float %s, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @lines(ptr addrspace(1) %texels, ptr addrspace(1) %fields, <4 x i32> %sampler, ptr addrspace(1) %data) {
  %words = call <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields)
  %at = load <4 x float>, ptr addrspace(1) %data
  %s = extractelement <4 x float> %at, i32 0
  %t = extractelement <4 x float> %at, i32 1
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.1darray.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @plane(ptr addrspace(1) %texels, ptr addrspace(1) %fields, <4 x i32> %sampler, ptr addrspace(1) %data) {
  %words = call <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields)
  %at = load <4 x float>, ptr addrspace(1) %data
  %s = extractelement <4 x float> %at, i32 0
  %t = extractelement <4 x float> %at, i32 1
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2d.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @planes(ptr addrspace(1) %texels, ptr addrspace(1) %fields, <4 x i32> %sampler, ptr addrspace(1) %data) {
  %words = call <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields)
  %at = load <4 x float>, ptr addrspace(1) %data
  %s = extractelement <4 x float> %at, i32 0
  %t = extractelement <4 x float> %at, i32 1
  %r = extractelement <4 x float> %at, i32 2
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.2darray.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, float %r, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @volume(ptr addrspace(1) %texels, ptr addrspace(1) %fields, <4 x i32> %sampler, ptr addrspace(1) %data) {
  %words = call <8 x i32> @describe(ptr addrspace(1) %texels, ptr addrspace(1) %fields)
  %at = load <4 x float>, ptr addrspace(1) %data
  %s = extractelement <4 x float> %at, i32 0
  %t = extractelement <4 x float> %at, i32 1
  %r = extractelement <4 x float> %at, i32 2
  %texel = call <4 x float> @llvm.amdgcn.image.sample.lz.3d.v4f32.f32.v8i32.v4i32(i32 15, float %s, float %t, float %r, <8 x i32> %words, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  store <4 x float> %texel, ptr addrspace(1) %data
  ret void
}
