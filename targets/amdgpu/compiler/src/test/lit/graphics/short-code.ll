; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=GFX8
target triple = "amdgcn-amd-amdpal"

; The index is made before its SGPR becomes the high half of an address. No result takes its VGPR, so XNACK needs no nop.
; CHECK-LABEL: vertex:
; CHECK-NOT:   s_mov_b32 s{{[0-9]+}}, s1
; CHECK:       v_add_u32_e32 [[INDEX:v[0-9]+]], s1, v0
; CHECK:       buffer_load_dwordx2 {{.*}}, [[INDEX]], {{.*}} idxen
; CHECK-NEXT:  buffer_load_dwordx2 {{.*}}, [[INDEX]], {{.*}} idxen
define amdgpu_vs void @vertex(ptr addrspace(6) inreg %table, i32 inreg %first, i32 %own) {
  %buffer = load <4 x i32>, ptr addrspace(6) %table
  %index = add i32 %first, %own
  %a = call <2 x float> @llvm.amdgcn.struct.buffer.load.v2f32(<4 x i32> %buffer, i32 %index, i32 0, i32 0, i32 0)
  %b = call <2 x float> @llvm.amdgcn.struct.buffer.load.v2f32(<4 x i32> %buffer, i32 %index, i32 16, i32 0, i32 0)
  %x = extractelement <2 x float> %a, i32 0
  %y = extractelement <2 x float> %a, i32 1
  %z = extractelement <2 x float> %b, i32 0
  %w = extractelement <2 x float> %b, i32 1
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %x, float %y, float %z, float %w, i1 true, i1 false)
  ret void
}

; Offsets that may wrap fold from gfx9 on, and those that are too large share one sum.
; CHECK-LABEL: ring:
; CHECK-DAG:   v_add_u32_e32 [[FAR:v[0-9]+]], 0x1000, v0
; CHECK-DAG:   buffer_load_dword {{.*}}, v0, {{.*}} offen offset:576
; CHECK-DAG:   buffer_load_dword {{.*}}, [[FAR]], {{.*}} offen offset:512
; CHECK-DAG:   buffer_load_dword {{.*}}, [[FAR]], {{.*}} offen offset:1088
; GFX8-LABEL:  ring:
; GFX8-NOT:    offset:
; GFX8:        s_endpgm
define amdgpu_vs void @ring(<4 x i32> inreg %buffer, i32 %base) {
  %near = add i32 %base, 576
  %far = add i32 %base, 4608
  %further = add i32 %base, 5184
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %near, i32 0, i32 0)
  %y = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %far, i32 0, i32 0)
  %z = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %further, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 12, i32 7, float %x, float %y, float %z, float poison, i1 true, i1 false)
  ret void
}

; CHECK-LABEL: kernel:
; CHECK:       buffer_store_dword {{.*}} offen{{$}}
define amdgpu_kernel void @kernel(<4 x i32> %buffer, i32 %base) {
  %offset = add i32 %base, 576
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %base, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: attributes:
; CHECK:       s_mov_b32 m0, s0
; CHECK-NOT:   m0
; CHECK:       s_endpgm
define amdgpu_ps void @attributes(i32 inreg %primitive, i1 inreg %second) {
entry:
  br i1 %second, label %load, label %join
load:
  %y = call float @llvm.amdgcn.interp.mov(i32 2, i32 1, i32 0, i32 %primitive)
  call void @llvm.amdgcn.exp.f32(i32 1, i32 1, float %y, float poison, float poison, float poison, i1 false, i1 false)
  br label %join
join:
  %x = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 0, i32 %primitive)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %x, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}

; CHECK-LABEL: count:
; CHECK:       s_bcnt1_i32_b64
; CHECK-NOT:   s_bcnt
define amdgpu_cs i32 @count(i32 %x) {
  %odd = icmp sgt i32 %x, 3
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %odd)
  %wide = call i64 @llvm.ctpop.i64(i64 %lanes)
  %count = trunc i64 %wide to i32
  ret i32 %count
}

; CHECK-LABEL: halves:
; CHECK:       v_pk_max_f16 v0, v0, v1
; CHECK-NEXT:  v_pk_min_f16 v0, v0, v2
define amdgpu_cs <2 x half> @halves(<2 x half> %x, <2 x half> %low, <2 x half> %high) {
  %raised = call <2 x half> @llvm.maxnum.v2f16(<2 x half> %x, <2 x half> %low)
  %lowered = call <2 x half> @llvm.minnum.v2f16(<2 x half> %raised, <2 x half> %high)
  ret <2 x half> %lowered
}
