; Rays are given what llc's code gives them, in each layout of their address.
; REQUIRES: llc-22
; DEFINE: %{gpu} =
; DEFINE: %{compare} = llc %{gpu} -verify-machineinstrs -filetype=obj %s -o %t.o && llc-22 %{gpu} -filetype=obj %s -o %t.llc.o \
; DEFINE:   && wavesmith shade %t.o %t.llc.o --count 3 && wavesmith shade %t.llc.o %t.o
; REDEFINE: %{gpu} = -mcpu=gfx1030
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx1100
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx1200
; RUN: %{compare}
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(<4 x i32> inreg %tree, ptr addrspace(1) inreg %out, i32 %lane, i64 %wide, float %extent, <3 x float> %origin, <3 x float> %direction, <3 x float> %inverse, <3 x half> %short, <3 x half> %short.inverse) {
entry:
  br label %descend
descend:
  %node = phi i32 [ %lane, %entry ], [ %child, %descend ]
  %depth = phi i32 [ 0, %entry ], [ %deeper, %descend ]
  %a = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f32(i32 %node, float %extent, <3 x float> %origin, <3 x float> %direction, <3 x float> %inverse, <4 x i32> %tree)
  %child = extractelement <4 x i32> %a, i32 1
  %deeper = add i32 %depth, 16
  %goes.on = icmp ult i32 %deeper, %lane
  br i1 %goes.on, label %descend, label %leaf
leaf:
  %b = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i64.v3f32(i64 %wide, float 1.0, <3 x float> %direction, <3 x float> %origin, <3 x float> %inverse, <4 x i32> %tree)
  %c = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f16(i32 %child, float %extent, <3 x float> %origin, <3 x half> %short, <3 x half> %short.inverse, <4 x i32> %tree)
  %d = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i64.v3f16(i64 %wide, float %extent, <3 x float> %origin, <3 x half> %short.inverse, <3 x half> %short, <4 x i32> %tree)
  %at = getelementptr [4 x <4 x i32>], ptr addrspace(1) %out, i32 %lane
  %at.b = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 1
  %at.c = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 2
  %at.d = getelementptr <4 x i32>, ptr addrspace(1) %at, i32 3
  store <4 x i32> %a, ptr addrspace(1) %at
  store <4 x i32> %b, ptr addrspace(1) %at.b
  store <4 x i32> %c, ptr addrspace(1) %at.c
  store <4 x i32> %d, ptr addrspace(1) %at.d
  ret void
}
